#pragma once

#include <filesystem>

#include "protocol/link/server_sockets.hpp"
#include "protocol/link/stream_listener.hpp"
#include "protocol/session/hub_config.hpp"
#include "protocol/session/referee.hpp"

namespace tutti {

// All that a Server is told, by the daemon or by the game.
struct HostSettings {
  std::optional<IpAddress> bind;  // Every address if unset.
  std::uint16_t port = kDefaultPort;
  std::filesystem::path data_dir = "tutti-data";
  // The game's own server shares its folder with other windows, and starts on a damaged one.
  bool shares_data_dir = false;
  std::size_t tick_threads = 0;  // 0 is one for each core but one, and at least one.
  HubConfig hub;
  RefereeRules referee;
  ListenerLimits listener;
  Duration drain_limit = std::chrono::minutes{5};  // How long a shutdown waits for matches.
  Duration keep_replays_for{};                     // Each of these two is no limit if 0.
  std::int64_t keep_replay_bytes = 0;
  Duration keep_chat_for = std::chrono::days{7};  // In whole days. With 0, none is kept.

  // Secrets that several servers share. If empty, the server's own in the data folder.
  std::filesystem::path signing_key_file;
  std::filesystem::path identity_key_file;
  std::vector<PublicKey> trusted_keys;  // The servers that may publish here sign with these.
  std::string publish_url;              // The central server's address, if there is one.

  bool answers_searches = true;  // Those of the local network, whatever its port.
  bool listed = false;
  bool open_listing = false;  // At a centre: servers that it does not trust may be listed.
  // Where players reach it. An empty host is unknown, and a port of 0 is the one that it listens
  // on.
  HostPort public_address{"", 0};
};

}  // namespace tutti
