#include "protocol/session/server/playlist.hpp"

#include <fmt/core.h>

namespace tutti {
namespace {

Error no_such_level(const std::string& name, const HubConfig& config) {
  constexpr std::size_t kNamesShown = 8;
  std::string names;
  for (std::size_t i = 0; i < std::min(config.levels.size(), kNamesShown); ++i) {
    names += (i == 0 ? "" : ", ") + config.levels[i]->summary.name;
  }
  if (config.levels.size() > kNamesShown) names += " and more";
  return {fmt::format("the server has no level '{}'; it has {}", name, names)};
}

}  // namespace

Result<Playlist> Playlist::resolve(RoomSettings settings, const HubConfig& config,
                                   const std::shared_ptr<const OfferedLevel>& uploaded) {
  Playlist playlist;
  if (settings.playlist.empty()) settings.playlist = {config.levels.front()->summary.name};
  for (const std::string& name : settings.playlist) {
    const auto found = std::ranges::find_if(
        config.levels, [&](const auto& level) { return level->summary.name == name; });
    if (found != config.levels.end()) {
      playlist.levels_.push_back(*found);
    } else if (uploaded && name == kUploadedLevel) {
      playlist.levels_.push_back(uploaded);
    } else {
      return no_such_level(name, config);
    }
  }
  playlist.settings_ = std::move(settings);
  return playlist;
}

MatchHeader Playlist::header(std::uint64_t random_bits) const {
  MatchHeader header{.level = current()->summary.id,
                     .level_title = current()->summary.title,
                     .options = settings_.options,
                     .seed_source = SeedSource::chosen};
  if (header.options.seed == Seed{}) {
    header.options.seed = current()->baked->level().seed;
    header.seed_source = SeedSource::level;
  }
  if (header.options.seed == Seed{}) {
    header.options.seed = {static_cast<std::uint32_t>(1 + random_bits % kMaxSeed)};
    header.seed_source = SeedSource::drawn;
  }
  return header;
}

}  // namespace tutti
