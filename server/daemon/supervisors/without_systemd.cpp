#include <cstdlib>

#include "server/daemon/supervisors/systemd.hpp"

namespace tutti {

// A build without libsystemd must not leave a unit of Type=notify waiting for its word.
Result<std::unique_ptr<SystemdNotifier>> SystemdNotifier::start(const ServerControl& /*server*/) {
  if (std::getenv("NOTIFY_SOCKET") == nullptr) return std::unique_ptr<SystemdNotifier>{};
  return Error{
      "NOTIFY_SOCKET is set, but this server was built without libsystemd; build it with that, or "
      "use Type=exec",
      ErrorKind::usage};
}

}  // namespace tutti
