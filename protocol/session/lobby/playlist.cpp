#include "protocol/session/lobby/playlist.hpp"

#include <fmt/format.h>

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

std::shared_ptr<const OfferedLevel> level_named(
    const std::string& name, const HubConfig& config,
    const std::shared_ptr<const OfferedLevel>& uploaded) {
  for (const auto& level : config.levels) {
    if (level->summary.name == name) return level;
  }
  return name == kUploadedLevel ? uploaded : nullptr;
}

Result<Playlist> Playlist::resolve(RoomSettings settings, const HubConfig& config,
                                   const std::shared_ptr<const OfferedLevel>& uploaded) {
  Playlist playlist;
  if (settings.playlist.empty()) settings.playlist = {config.levels.front()->summary.name};
  for (const std::string& name : settings.playlist) {
    playlist.levels_.push_back(level_named(name, config, uploaded));
    if (!playlist.levels_.back()) return no_such_level(name, config);
  }
  playlist.settings_ = std::move(settings);
  return playlist;
}

Playlist Playlist::of_what_exists(RoomSettings settings, const HubConfig& config,
                                  const std::shared_ptr<const OfferedLevel>& uploaded) {
  std::vector<std::string>& names = settings.playlist;
  std::erase_if(names, [&](const auto& name) { return !level_named(name, config, uploaded); });
  names.resize(std::min(names.size(), kMaxPlaylist));
  return *resolve(std::move(settings), config, uploaded);
}

void Playlist::advance() {
  if (current() == levels_[at_]) at_ = (at_ + 1) % levels_.size();
  detour_.reset();
}

void Playlist::take_up_from(const Playlist& earlier) {
  const std::vector<std::string>& names = settings_.playlist;
  const auto found = std::ranges::find(names, earlier.scheduled().summary.name);
  if (names == earlier.settings_.playlist) {
    at_ = earlier.at_;  // A name may stand in it twice.
  } else if (found != names.end()) {
    at_ = found - names.begin();
  }
}

MatchHeader Playlist::header(std::uint64_t random_bits) const {
  MatchHeader header{.level = current()->summary.id,
                     .level_title = current()->summary.title,
                     .options = settings_.options,
                     .seed_source = SeedSource::chosen};
  if (is_at_upload()) {
    // Its author chose the title, which must not pass for that of one of the server's levels.
    header.level_title = "Uploaded: " + header.level_title;
  }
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
