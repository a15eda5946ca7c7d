#pragma once

#include <filesystem>

#include "protocol/address/address.hpp"
#include "protocol/link/clock.hpp"
#include "protocol/messages/messages.hpp"
#include "shared/bot/bot.hpp"
#include "shared/packed/loaded_level.hpp"

namespace tutti {

struct HostSettings;

struct LocalServerOptions {
  std::filesystem::path data_dir;  // For its key, replays and archived levels.
  LoadedLevel level;
  MatchOptions options;
  int bots = 0;  // They ready whenever a person does.
  BotStyle bot_style = BotStyle::casual;
  bool opens_boards = true;  // Otherwise a match is ranked only on a board that exists.
};

// A game that friends join. It offers the built-in levels, and takes uploads from a room's host.
struct HostedServerOptions {
  std::filesystem::path data_dir;
  std::optional<IpAddress> bind;  // Every address if unset.
  std::uint16_t port = kDefaultPort;
  std::string name;
  std::string password;
  // The hosting player, who is asked about everyone else. Without one, anyone may join.
  std::optional<PublicKey> doorkeeper;
};

// A real server and its bots on threads of this process, reached through loopback.
class LocalServer {
 public:
  // Returns once the bots are in the room. Pausing `clock` stops them and the server.
  static Result<std::unique_ptr<LocalServer>> start(
      const LocalServerOptions& options, const std::shared_ptr<const PausableClock>& clock = {});
  static Result<std::unique_ptr<LocalServer>> start(const HostedServerOptions& options);
  // A running match is ended, and its replay saved.
  ~LocalServer();

  [[nodiscard]] HostPort address() const;
  [[nodiscard]] const PublicKey& key() const;
  // What to pass to ClientSession::join.
  [[nodiscard]] const JoinRoom& room() const;

 private:
  struct State;
  explicit LocalServer(std::unique_ptr<State> state);
  static Result<std::unique_ptr<LocalServer>> serve(
      HostSettings settings, JoinRoom room, const std::shared_ptr<const PausableClock>& clock);

  std::unique_ptr<State> state_;
};

}  // namespace tutti
