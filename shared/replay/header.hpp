#pragma once

#include "shared/core/version.hpp"
#include "shared/sim/options.hpp"

namespace tutti {

inline constexpr std::size_t kMaxNameBytes = 48;
inline constexpr std::size_t kMaxTitleBytes = 256;

struct PlayerInfo {
  std::string name;
  PublicKey key;     // All zeros offline.
  bool bot = false;  // As the client declared itself.

  friend bool operator==(const PlayerInfo&, const PlayerInfo&) = default;
};

enum class SeedSource : std::uint8_t { drawn, level, chosen };

// All that a match starts from. With the input log it decides everything.
struct MatchHeader {
  MatchId id;
  std::uint32_t rules_version = kRulesVersion;
  LevelId level;
  std::string level_title;
  MatchOptions options;
  SeedSource seed_source = SeedSource::drawn;
  std::int64_t started_at = 0;      // Seconds since 1970; 0 if unknown.
  std::vector<PlayerInfo> players;  // Those who start, by slot.

  friend bool operator==(const MatchHeader&, const MatchHeader&) = default;
};

// Names and the title are made printable and cut to their limits.
[[nodiscard]] Bytes encode_header(const MatchHeader& header);
// What it gives is fit to start a Playback. Rules that this version lacks are `unsupported`.
Result<MatchHeader> decode_header(ByteView bytes);

}  // namespace tutti
