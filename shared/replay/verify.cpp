#include "shared/replay/verify.hpp"

#include <fmt/core.h>

#include "shared/replay/playback.hpp"
#include "shared/replay/replay_reader.hpp"

namespace tutti {
namespace {

struct Discrepancy {
  std::string reason;
  std::optional<Tick> tick;
};

std::optional<Discrepancy> step_and_compare(Playback& playback) {
  const int checked_before = playback.hashes_checked();
  const TickEntries& entries = playback.step();
  const Tick tick = entries.tick;
  if (const std::optional<Mismatch>& mismatch = playback.first_mismatch()) {
    const std::string_view what = mismatch->scene_differs() ? "scene" : "state";
    return Discrepancy{fmt::format("the {} hash differs at tick {}", what, tick.index), tick};
  }
  if (entries.hashes && playback.hashes_checked() == checked_before) {
    return Discrepancy{fmt::format("the hashes of tick {} are missing", tick.index), tick};
  }
  return std::nullopt;
}

// Stops at the first discrepancy, so that a forged file cannot make it play for hours.
std::optional<Discrepancy> play_log(const Replay& replay, Playback& playback) {
  LogReader reader{replay.packed_log};
  while (const std::optional<LogRecord> record = *reader.next()) {
    [[maybe_unused]] const Status added = playback.add(*record);
    assert(added);  // read_replay has been through the same log.
    while (playback.can_step()) {
      if (std::optional<Discrepancy> found = step_and_compare(playback)) return found;
    }
  }
  return std::nullopt;
}

std::optional<Discrepancy> compare_ending(const Replay& replay, const Match& match,
                                          const MatchResult& computed) {
  if (replay.ticks > match.tick) {
    return Discrepancy{fmt::format("the match finishes after {} ticks, but the log holds {}",
                                   match.tick.index, replay.ticks.index)};
  }
  if (!replay.result) return std::nullopt;
  if (!match.finished) return Discrepancy{"a result is stored, but the match does not finish"};
  if (*replay.result != computed) return Discrepancy{"the stored result is not that of the inputs"};
  return std::nullopt;
}

Verification concluded(Verification found, Verdict verdict, std::string reason) {
  found.verdict = verdict;
  found.reason = std::move(reason);
  return found;
}

Verification judge_sound_replay(Verification found, const Replay& replay,
                                std::span<const PublicKey> trusted) {
  if (!replay.is_complete) {
    return concluded(std::move(found), Verdict::incomplete,
                     fmt::format("the file is cut short after {} ticks", replay.ticks.index));
  }
  if (!replay.signature)
    return concluded(std::move(found), Verdict::consistent, "nobody signed it");
  const PublicKey& key = replay.signature->key;
  if (std::ranges::find(trusted, key) == trusted.end()) {
    return concluded(std::move(found), Verdict::consistent,
                     fmt::format("signed by {}, which is not trusted", key.hex()));
  }
  return concluded(std::move(found), Verdict::witnessed, fmt::format("signed by {}", key.hex()));
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array kNames{"malformed", "unsupported", "bad-signature", "missing-level",
                              "mismatch",  "incomplete",  "witnessed",     "consistent"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

Verification verify_replay(ByteView file, const LevelFinder& find_level,
                           std::span<const PublicKey> trusted) {
  const Result<Replay> replay = read_replay(file);
  if (!replay) {
    const bool is_newer = replay.error().kind == ErrorKind::unsupported;
    return {is_newer ? Verdict::unsupported : Verdict::malformed, replay.error().message};
  }
  Verification found{.header = replay->header};
  if (replay->signature) {
    if (!replay->signature->is_valid) {
      return concluded(std::move(found), Verdict::bad_signature,
                       "the signature is not of this content");
    }
    found.signer = replay->signature->key;
  }
  const Result<std::shared_ptr<const BakedLevel>> baked = find_level(replay->header.level);
  if (!baked) return concluded(std::move(found), Verdict::missing_level, baked.error().message);

  Playback playback{replay->header, *baked};
  std::optional<Discrepancy> discrepancy = play_log(*replay, playback);
  found.result = result_of(playback.match(), (*baked)->level());
  const auto slots = static_cast<std::ptrdiff_t>(playback.match().avatars.size());
  found.players.assign(playback.players().begin(), playback.players().begin() + slots);
  found.filled_ticks.assign(playback.filled_ticks().begin(),
                            playback.filled_ticks().begin() + slots);
  if (!discrepancy) discrepancy = compare_ending(*replay, playback.match(), *found.result);
  if (!discrepancy) return judge_sound_replay(std::move(found), *replay, trusted);
  found.first_bad_tick = discrepancy->tick;
  return concluded(std::move(found), Verdict::mismatch, discrepancy->reason);
}

}  // namespace tutti
