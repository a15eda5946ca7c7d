#pragma once

#include "server/host/server.hpp"
#include "server/http/community_service.hpp"
#include "server/http/publisher.hpp"

// A community is one central server and the members that publish to it. They share a list of
// servers, codes for their rooms, leaderboards and bans.
//
// centre/ answers members and games, and every server has one. member/ speaks for a server to its
// centre: over HTTP, or directly if it is its own.
namespace tutti {

// A server's part in its community. It lives on the server's loop.
class Community : public CommunityService {
 public:
  // `server` and `publisher` must outlive it. A server that has a publisher is a member. With
  // `awaits_address`, it is not announced until ServerControl::advertise has been called.
  static Result<std::unique_ptr<Community>> start(EventLoop& loop, Server& server,
                                                  Publisher* publisher, bool awaits_address);

  // Takes the server off the list. A centre that hangs delays this by seconds at most.
  ~Community() override = default;
};

}  // namespace tutti
