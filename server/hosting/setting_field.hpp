#pragma once

#include <functional>
#include <map>

#include "server/hosting/settings.hpp"

namespace tutti {

// How one setting is read from text, and written back as TOML.
struct SettingField {
  std::function<Status(std::string_view)> set;  // An error says what the setting takes.
  std::function<std::string()> show;
  bool is_list = false;  // Each value adds an entry, and an empty one clears the list.
  bool needs_restart = false;
};

// They point into `settings`.
[[nodiscard]] std::map<std::string_view, SettingField> fields_of(ServerSettings& settings);

}  // namespace tutti
