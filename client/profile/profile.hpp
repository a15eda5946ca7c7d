#pragma once

#include <filesystem>

#include "shared/core/result.hpp"

// What the game keeps for its player: their key, settings, replays and best results. Profile says
// where those lie. Several windows may share one, so each file is changed under a lock.
namespace tutti {

// Where one player's files lie.
struct Profile {
  // All in `folder`, or in the user's own folders if that is empty.
  static Result<Profile> locate(const std::filesystem::path& folder);

  [[nodiscard]] std::filesystem::path key_file() const { return data / "player.key"; }
  [[nodiscard]] std::filesystem::path known_servers_file() const { return data / "known_servers"; }
  [[nodiscard]] std::filesystem::path communities_file() const { return data / "communities"; }
  [[nodiscard]] std::filesystem::path favourites_file() const { return data / "favourites"; }
  [[nodiscard]] std::filesystem::path seen_strikes_file() const { return data / "seen_strikes"; }
  [[nodiscard]] std::filesystem::path couch_folder() const { return data / "couch"; }
  [[nodiscard]] std::filesystem::path clips_folder() const { return data / "clips"; }
  [[nodiscard]] std::filesystem::path local_server_folder() const { return data / "local"; }
  [[nodiscard]] std::filesystem::path level_cache_folder() const { return cache / "levels"; }
  [[nodiscard]] std::filesystem::path log_file() const { return data / "tutti.log"; }
  [[nodiscard]] std::filesystem::path library_folder() const { return data / "library"; }
  [[nodiscard]] std::filesystem::path clipboard_file() const { return data / "clipboard.zip"; }
  [[nodiscard]] std::filesystem::path own_levels_folder() const { return data / "levels"; }
  [[nodiscard]] std::filesystem::path autosave_folder() const { return data / "autosave"; }
  [[nodiscard]] std::filesystem::path history_folder() const { return data / "history"; }
  [[nodiscard]] std::filesystem::path settings_file() const { return config / "settings"; }

  std::filesystem::path data;
  std::filesystem::path cache;
  std::filesystem::path config;
};

}  // namespace tutti
