#pragma once

#include "client/profile/saved_servers.hpp"
#include "protocol/link/centre_call.hpp"

namespace tutti {

// The communities that a player knows, which are those of the servers that they have joined.
class KnownCommunities {
 public:
  explicit KnownCommunities(std::filesystem::path file)
      : saved_(SavedServers::Kind::communities, std::move(file)) {}

  [[nodiscard]] const SavedServers& saved() const { return saved_; }

  // A server has named its centre. Any server could name a known one at a false address, so a
  // change is kept only once the centre has answered there. Gives whether the community is new.
  Result<bool> meet(const NamedServer& centre);
  // Call it once a frame.
  Status update();
  [[nodiscard]] bool is_checking() const { return check_.has_value(); }

 private:
  SavedServers saved_;
  EventLoop loop_;
  std::optional<CentreCall> check_;
};

}  // namespace tutti
