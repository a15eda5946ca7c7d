#pragma once

#include "server/daemon/supervisors/agones_lifecycle.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// The REST API of the Agones sidecar, on loopback. Each call blocks; a sidecar that stays silent
// for a second has failed.
class AgonesSidecar {
 public:
  explicit AgonesSidecar(std::uint16_t port) : port_(port) {}

  Result<AgonesRecord> read() const;
  Status report_health() const;
  Status request(AgonesRequest request) const;
  Status set_rooms(std::int64_t count) const;
  Status change_players(const std::vector<std::string>& gone,
                        const std::vector<std::string>& added) const;

 private:
  std::uint16_t port_;
};

}  // namespace tutti
