#pragma once

#include <filesystem>

#include "server/daemon/log_writer.hpp"
#include "server/host/host_settings.hpp"
#include "server/http/http_settings.hpp"

namespace tutti {

// All that an operator can set.
struct ServerSettings : HostSettings {
  bool offers_builtin_levels = true;
  std::vector<std::filesystem::path> level_dirs;
  std::filesystem::path password_file;  // `load_settings` reads it into `hub.password`.
  HttpSettings http;
  LogSettings log;
  Duration agones_idle = std::chrono::seconds{60};  // How long an allocated server may stand empty.
};

// Refuses an unknown key, naming the nearest, and a value that is not in the key's range.
Status apply_setting(ServerSettings& settings, std::string_view key, std::string_view value);

// A TOML file of the same keys. An error names the line.
Status apply_settings_file(ServerSettings& settings, const std::filesystem::path& file);

// Where settings come from, in rising precedence.
struct SettingsSources {
  std::filesystem::path file;             // If empty, the one that TUTTI_CONFIG names, or none.
  std::vector<std::string> environment;   // NAME=VALUE
  std::vector<std::string> assignments;   // KEY=VALUE
  std::size_t max_open_files = SIZE_MAX;  // The system's limit, which `max_players` must fit.
};

// With the levels loaded, which takes a while. What is amiss but no reason to refuse, such as a
// broken level, is added to `warnings`.
Result<ServerSettings> load_settings(const SettingsSources& sources,
                                     std::vector<std::string>& warnings);

// The keys that differ, of those that a server reads only when it starts.
std::vector<std::string> changes_needing_restart(ServerSettings running, ServerSettings wanted);

}  // namespace tutti
