#pragma once

#include <memory>

#include "protocol/address/address.hpp"
#include "protocol/messages/conduct_messages.hpp"
#include "shared/core/bytes.hpp"

namespace tutti {

struct ServerRooms {
  std::string id;  // Empty for this server.
  std::string name;
  std::vector<LiveRoom> rooms;
};

// What the routes ask of the server's community. Any thread may call.
class CommunityService {
 public:
  virtual ~CommunityService() = default;

  // An Error's kind is `usage` if the message is malformed, and `unreadable` if the records fail.
  virtual Result<Bytes> answer_member(ByteView message, const IpAddress& from) = 0;

  // `host` is the name by which the asker reached this machine. The same text is given again for as
  // long as it holds.
  virtual Result<std::shared_ptr<const std::string>> servers_as_json(const std::string& host) = 0;

  // Members show their rooms only while this is called now and then, and take seconds to begin.
  virtual std::vector<ServerRooms> rooms_of_members() = 0;
  // Waits for this server to carry it out. A member's order is only queued, and enters the audit
  // log.
  virtual Result<std::string> give_order(const std::string& server, const Order& order) = 0;
};

}  // namespace tutti
