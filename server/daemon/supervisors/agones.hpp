#pragma once

#include "server/host/server_status.hpp"

namespace tutti {

struct AgonesOptions {
  Duration idle_grace{};                  // How long an allocated server may stand empty.
  std::function<bool()> has_unpublished;  // Asked on the agent's thread. Unset means never.
};

// Speaks for a server to the Agones sidecar, from a thread of its own.
class AgonesAgent {
 public:
  // Whether AGONES_SDK_HTTP_PORT is set.
  [[nodiscard]] static bool is_wanted();
  // Null unless it is. `server` must outlive it.
  static Result<std::unique_ptr<AgonesAgent>> start(ServerControl& server, AgonesOptions options);
  // Tells the sidecar that the server is gone. One that hangs delays this by seconds at most.
  virtual ~AgonesAgent() = default;
};

}  // namespace tutti
