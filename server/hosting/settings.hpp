#pragma once

#include <filesystem>

#include "protocol/link/server_sockets.hpp"
#include "protocol/link/stream_listener.hpp"
#include "protocol/session/server/hub_config.hpp"
#include "protocol/session/server/referee.hpp"
#include "server/hosting/log.hpp"

namespace tutti {

inline constexpr std::uint16_t kDefaultHttpPort = 27116;

struct HttpSettings {
  bool enabled = true;
  IpAddress bind = IpAddress::from_v4({127, 0, 0, 1});
  // 0 picks a free one. If unset, kDefaultHttpPort, and the server does without if that is taken.
  std::optional<std::uint16_t> port;
  // For a replay that is posted.
  std::size_t verify_max_bytes = std::size_t{8} << 20;
  Duration verify_max_time = std::chrono::seconds{10};
  std::size_t verify_max_jobs = 2;  // At once; 0 refuses all.
};

struct ServerSettings {
  std::optional<IpAddress> bind;  // Every address if unset.
  std::uint16_t port = kDefaultPort;
  std::filesystem::path data_dir = "tutti-data";
  // The game's own server shares its folder with other windows, and starts whatever state that is
  // in.
  bool shares_data_dir = false;
  bool offers_builtin_levels = true;
  std::vector<std::filesystem::path> level_dirs;
  std::size_t tick_threads = 0;  // 0 is one for each core but one, and at least one.
  HubConfig hub;
  std::filesystem::path password_file;  // `load_settings` reads it into `hub.password`.
  RefereeRules referee;
  ListenerLimits listener;
  HttpSettings http;
  LogSettings log;
  Duration drain_limit = std::chrono::minutes{5};  // How long a shutdown waits for matches.
  Duration keep_replays_for{};                     // Each of these two is no limit if 0.
  std::int64_t keep_replay_bytes = 0;
  Duration agones_idle = std::chrono::seconds{60};  // How long an allocated server may stand empty.

  // Secrets that several servers share. If empty, the server's own in the data folder.
  std::filesystem::path signing_key_file;
  std::filesystem::path identity_key_file;
  std::vector<PublicKey> trusted_keys;  // Of the servers that may publish here.
  std::string publish_url;              // Of the central server, if any.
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
