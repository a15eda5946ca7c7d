#include "protocol/session/hub_config.hpp"

#include <fmt/format.h>

#include "protocol/session/lobby/playlist.hpp"
#include "shared/level/limits.hpp"
#include "shared/packed/packed.hpp"

namespace tutti {

Status check_standing_rooms(const HubConfig& config) {
  std::set<std::string> names;
  for (const StandingRoom& room : config.standing_rooms) {
    const std::string name = room_name_from(room.name);
    const auto fault = [&](const std::string& what) {
      return Error{fmt::format("standing room '{}': {}", name, what)};
    };
    if (!names.insert(name).second) return fault("there are two of that name");
    if (room.settings.playlist.size() > kMaxPlaylist) {
      return fault(fmt::format("it has {} levels; the limit is {}", room.settings.playlist.size(),
                               kMaxPlaylist));
    }
    const Status valid = check_options(room.settings.options);
    if (!valid) return fault(valid.error().message);
    const Result<Playlist> playlist = Playlist::resolve(room.settings, config, nullptr);
    if (!playlist) return fault(playlist.error().message);
  }
  return Ok{};
}

Result<std::shared_ptr<const OfferedLevel>> check_upload(
    ByteView packed, const UploadLimits& limits, Status (*check_media)(const LoadedLevel&)) {
  constexpr std::size_t kMaxExpansion = 8;
  Result<LoadedLevel> loaded =
      unpack_level(packed, std::min(limits.max_bytes * kMaxExpansion, kMaxLevelWithMediaBytes));
  if (!loaded) return loaded.error();
  if (const Status safe = check_media(*loaded); !safe) return safe.error();
  const Result<std::size_t> instances = count_instances(*loaded->level);
  if (!instances) return instances.error();
  if (*instances > limits.max_objects) {
    return Error{fmt::format("it has {} objects; this server's limit is {}", *instances,
                             limits.max_objects)};
  }
  if (loaded->title.empty()) loaded->title = "The host's level";
  std::shared_ptr<const OfferedLevel> offered = offer_level(kUploadedLevel, *loaded);
  if (offered->cost.usual > limits.tick_budget) {
    return Error{fmt::format("it costs {} µs a tick for each player; this server's budget is {} µs",
                             offered->cost.usual, limits.tick_budget)};
  }
  return offered;
}

}  // namespace tutti
