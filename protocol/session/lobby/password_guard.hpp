#pragma once

#include "protocol/session/lobby/peers.hpp"

namespace tutti {

// A password, and how to speak of it.
struct Lock {
  std::string_view password;
  RefusalCause cause;
  std::string if_missing;
  std::string if_wrong;
};

// Checks the passwords of the server and of its rooms, and slows an address that guesses at them.
class PasswordGuard {
 public:
  explicit PasswordGuard(RoomContext& context) : context_(context) {}

  Status check(const Peer& peer, const Lock& lock, std::string_view given, Instant now);
  void advance_to(Instant now) { wrong_passwords_.forget_the_forgiven(now); }

 private:
  RoomContext& context_;
  AttemptLimiter wrong_passwords_{Hub::kWrongPasswordBurst, Hub::kWrongPasswordInterval};
};

}  // namespace tutti
