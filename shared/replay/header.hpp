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

// Whether the match may open a leaderboard that does not exist yet.
enum class NewBoard : std::uint8_t {
  always,
  unless_ended_early,  // Not if it was ended, or left by all, before a tenth of the level.
  never,
};

// What the server settled about leaderboards before the match began. It is signed with the match,
// so the boards follow from the replays alone. A replay that states no terms gets these defaults.
struct RankingTerms {
  bool is_private = false;  // Only its players and moderators may see it, so it is never ranked.
  NewBoard new_board = NewBoard::always;
  bool team_counts_keys = false;  // If not, someone who left and came back counts twice.

  friend bool operator==(const RankingTerms&, const RankingTerms&) = default;
};

// All that a match starts from. With the input log it decides everything.
struct MatchHeader {
  MatchId id;
  LevelId level;
  std::string level_title;
  MatchOptions options;
  SeedSource seed_source = SeedSource::drawn;
  std::int64_t started_at = 0;      // Seconds since 1970; 0 if unknown.
  std::vector<PlayerInfo> players;  // Those who start, by slot.
  RankingTerms ranking;

  friend bool operator==(const MatchHeader&, const MatchHeader&) = default;
  [[nodiscard]] std::uint32_t rules_version() const { return rules_version_of(options); }
};

// Names and the title are made printable and cut to their limits.
[[nodiscard]] Bytes encode_header(const MatchHeader& header);
// What it gives is fit to start a Playback. Rules newer than kRulesVersion are `unsupported`.
Result<MatchHeader> decode_header(ByteView bytes);

}  // namespace tutti
