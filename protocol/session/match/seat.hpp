#pragma once

#include "protocol/messages/packets.hpp"
#include "protocol/session/instant.hpp"
#include "shared/replay/log_record.hpp"

namespace tutti {

// One player's inputs at the server: each tick is decided once, in order, and for good.
class Seat {
 public:
  enum class Presence : std::uint8_t { connected, disconnected, left };

  Seat(Slot slot, const PublicKey& key, Tick first_tick, Instant now)
      : heard_at(now), slot_(slot), key_(key), next_(first_tick) {}

  // These decide the tick `next()`, and give what the log must say of it, if anything.
  [[nodiscard]] std::optional<InputChange> accept(Input input);
  [[nodiscard]] std::optional<InputChange> fill();

  [[nodiscard]] Tick next() const { return next_; }
  [[nodiscard]] Slot slot() const { return slot_; }
  [[nodiscard]] const PublicKey& key() const { return key_; }

  Presence presence = Presence::connected;
  Instant heard_at;

 private:
  std::optional<InputChange> decide(Input input, bool filled);

  Slot slot_;
  PublicKey key_;
  Tick next_;
  Input latest_;
  TickCount filled_in_a_row_;
};

}  // namespace tutti
