#pragma once

#include <functional>

#include "shared/replay/header.hpp"
#include "shared/replay/match_result.hpp"
#include "shared/timeline/baked_level.hpp"

namespace tutti {

// The first that applies is given.
enum class Verdict : std::uint8_t {
  malformed,
  unsupported,
  bad_signature,
  missing_level,
  mismatch,
  incomplete,  // It was cut short, and holds as far as it goes.
  witnessed,   // It holds, and a trusted server signed that the inputs arrived live.
  consistent,  // It holds, but nobody trusted saw it played.
};

[[nodiscard]] std::string_view verdict_name(Verdict verdict);

struct Verification {
  Verdict verdict = Verdict::malformed;
  std::string reason;
  std::optional<Tick> first_bad_tick;  // Of the first hash that fails or is missing.
  std::optional<MatchHeader> header;
  std::optional<PublicKey> signer;  // Whose signature holds, trusted or not.

  // Computed here, as far as the replay was played: never what the file claims.
  std::optional<MatchResult> result;
  std::vector<PlayerInfo> players;  // These two go by slot, as the result does.
  std::vector<int> filled_ticks;
};

// Must give the level with that very id, or say why it cannot.
using LevelFinder = std::function<Result<std::shared_ptr<const BakedLevel>>(const LevelId&)>;

// Plays the replay again and compares everything that it claims.
[[nodiscard]] Verification verify_replay(ByteView file, const LevelFinder& find_level,
                                         std::span<const PublicKey> trusted = {});

}  // namespace tutti
