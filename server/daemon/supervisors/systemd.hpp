#pragma once

#include "server/host/server_status.hpp"

namespace tutti {

// Tells systemd how a server is doing, from a thread of its own. Its first word is READY.
class SystemdNotifier {
 public:
  // Null without NOTIFY_SOCKET. `server` must outlive it.
  static Result<std::unique_ptr<SystemdNotifier>> start(const ServerControl& server);
  virtual ~SystemdNotifier() = default;
};

}  // namespace tutti
