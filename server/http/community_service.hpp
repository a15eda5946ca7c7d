#pragma once

#include <memory>

#include "protocol/address/address.hpp"
#include "shared/core/bytes.hpp"

namespace tutti {

// What the routes ask of the server's community. Any thread may call.
class CommunityService {
 public:
  virtual ~CommunityService() = default;

  // An Error's kind is `usage` if the message is malformed, and `unreadable` if the records fail.
  virtual Result<Bytes> answer_member(ByteView message, const IpAddress& from) = 0;

  // `host` is the name by which the asker reached this machine. The same text is given again for as
  // long as it holds.
  virtual Result<std::shared_ptr<const std::string>> servers_as_json(const std::string& host) = 0;
};

}  // namespace tutti
