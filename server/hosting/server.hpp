#pragma once

#include "server/hosting/settings.hpp"

namespace tutti {

// A whole game server. Connections and lobbies run on the caller's loop, matches on tick threads,
// and whatever blocks on threads of its own.
class Server {
 public:
  // `settings.hub.levels` must hold the levels to offer. It serves once `loop` runs.
  static Result<std::unique_ptr<Server>> start(EventLoop& loop, ServerSettings settings);
  virtual ~Server() = default;

  [[nodiscard]] virtual std::uint16_t port() const = 0;
  [[nodiscard]] virtual const PublicKey& key() const = 0;

  // On the loop's thread. Ends every match, stores its replay, tells the players, and calls `done`.
  virtual void shut_down(std::function<void()> done) = 0;
};

}  // namespace tutti
