#pragma once

#include <functional>
#include <map>

#include "server/daemon/settings/settings.hpp"

namespace tutti {

// How one setting is read from text, and written back as TOML.
struct SettingField {
  // An error says what the setting takes, or, if its kind is `usage`, all that is wrong.
  std::function<Status(std::string_view)> set;
  std::function<std::string()> show;
  bool is_list = false;       // Each value adds an entry, and an empty one clears the list.
  bool is_free_text = false;  // Spaces and quotes around a value belong to it.
  bool needs_restart = false;
};

// They point into `settings`.
[[nodiscard]] std::map<std::string_view, SettingField> fields_of(ServerSettings& settings);

}  // namespace tutti
