#pragma once

#include "protocol/messages/fingerprint.hpp"
#include "shared/replay/header.hpp"

namespace tutti {

// A name with the start of its key, since names may look alike. A player of an offline match has no
// key.
inline std::string name_with_key(const PlayerInfo& player) {
  constexpr std::size_t kDigits = 4;
  if (player.key == PublicKey{}) return player.name;
  return fingerprint_of(player.key).hex().substr(0, kDigits) + " · " + player.name;
}

}  // namespace tutti
