#pragma once

#include <algorithm>
#include <array>

#include "shared/core/bytes.hpp"

namespace tutti {

// A fixed number of bytes. The tag keeps a key from being passed as a level's id.
template <class Tag, std::size_t Size>
struct Id {
  std::array<std::uint8_t, Size> bytes{};

  friend auto operator<=>(const Id&, const Id&) = default;
  [[nodiscard]] std::string hex() const { return to_hex(bytes); }

  static std::optional<Id> from_bytes(ByteView view) {
    if (view.size() != Size) return std::nullopt;
    Id id;
    std::copy(view.begin(), view.end(), id.bytes.begin());
    return id;
  }
  static std::optional<Id> parse(std::string_view hex) {
    const std::optional<Bytes> parsed = from_hex(hex);
    return parsed ? from_bytes(*parsed) : std::nullopt;
  }
};

using Digest = Id<struct DigestTag, 32>;  // SHA-256
using LevelId = Id<struct LevelIdTag, 32>;
using MatchId = Id<struct MatchIdTag, 16>;
using PublicKey = Id<struct PublicKeyTag, 32>;  // Ed25519: a player's or a server's identity.
using Signature = Id<struct SignatureTag, 64>;

inline constexpr std::uint32_t kMaxSeed = 0x7fff'ffff;

// What every random value of a level is rolled from. 0 means that none is chosen yet.
struct Seed {
  std::uint32_t value = 0;

  friend constexpr auto operator<=>(Seed, Seed) = default;
};

// A player's place in a match: the index of their avatar, given in order of joining.
struct Slot {
  std::uint16_t index = 0;

  friend constexpr auto operator<=>(Slot, Slot) = default;
};

}  // namespace tutti
