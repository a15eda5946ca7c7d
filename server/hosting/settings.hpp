#pragma once

#include <filesystem>

#include "protocol/link/server_sockets.hpp"
#include "protocol/link/stream_listener.hpp"
#include "protocol/session/server/hub_config.hpp"
#include "protocol/session/server/referee.hpp"

namespace tutti {

struct ServerSettings {
  std::optional<IpAddress> bind;  // Every address if unset.
  std::uint16_t port = kDefaultPort;
  std::filesystem::path data_dir = "tutti-data";
  std::vector<std::filesystem::path> level_dirs;
  std::size_t tick_threads = 0;  // 0 is one for each core but one, and at least one.
  HubConfig hub;
  RefereeRules referee;
  ListenerLimits listener;
};

// Refuses an unknown key, naming the nearest, and a value that is not in the key's range.
Status apply_setting(ServerSettings& settings, std::string_view key, std::string_view value);

// A TOML file of the same keys. An error names the line.
Status apply_settings_file(ServerSettings& settings, const std::filesystem::path& file);

}  // namespace tutti
