#include "protocol/link/admin_call.hpp"

namespace tutti {

// A game that hosts has no admin socket, and the daemon runs only on Linux.
Result<std::string> call_server(const std::filesystem::path& /*data_dir*/,
                                std::string_view /*line*/, std::chrono::seconds /*patience*/) {
  return Error{"tutti-server does not run on Windows, so use tuttictl on the server's own machine",
               ErrorKind::unreadable};
}

}  // namespace tutti
