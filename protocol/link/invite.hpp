#pragma once

#include "protocol/address/address.hpp"
#include "shared/core/ids.hpp"

namespace tutti {

// All that a friend needs to find a room and to know that it is the right server:
//   tutti://HOST:PORT/ROOM#KEY
// The room is percent-encoded. It holds no password, since invites get pasted in public.
struct Invite {
  HostPort server;
  std::string room;
  std::optional<PublicKey> key;

  friend bool operator==(const Invite&, const Invite&) = default;

  // Also takes a bare "HOST[:PORT]", and spaces around either.
  static Result<Invite> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
};

}  // namespace tutti
