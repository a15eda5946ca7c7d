#include "shared/replay/verify.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/detail/run_observer.hpp"

namespace tutti {
namespace {

struct Discrepancy {
  std::string reason;
  std::optional<Tick> tick;
};

// Whether a match that has just finished was ended or left, rather than lost.
bool was_given_up(const Match& match, const TickEntries& last_tick) {
  return std::ranges::any_of(last_tick.roster, [&](const RosterRecord& record) {
    if (record.event.change != RosterChange::leave) return record.event.change == RosterChange::end;
    const bool can_be_lost = match.options.mode == Mode::survival && match.options.lives > 0;
    return !can_be_lost || match.avatars[record.event.slot.index].lives > 0;
  });
}

bool has_reached_a_tenth(const Match& match, const Level& level) {
  return std::ranges::any_of(match.avatars, [&](const Avatar& avatar) {
    return 10 * avatar.furthest.units >= level.length.units;
  });
}

// One pass through a replay's log, which leaves what it sees in a Verification.
class Examination {
 public:
  Examination(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked,
              const Scrutiny& scrutiny, Verification& found)
      : playback_(header, std::move(baked)), scrutiny_(scrutiny), found_(found) {}

  // Stops at the first discrepancy, so that a forged file cannot make it play for hours.
  std::optional<Discrepancy> play(ByteView packed_log) {
    LogReader reader{packed_log};
    while (const std::optional<LogRecord> record = *reader.next()) {
      [[maybe_unused]] const Status added = playback_.add(*record);
      assert(added);  // read_replay has been through the same log.
      while (playback_.can_step()) {
        found_.was_stopped = scrutiny_.should_stop && scrutiny_.should_stop();
        if (found_.was_stopped) return std::nullopt;
        if (std::optional<Discrepancy> discrepancy = step_and_compare()) return discrepancy;
      }
    }
    return std::nullopt;
  }

  void sum_up() {
    found_.result = result_of(match(), playback_.timeline().baked().level());
    for (std::size_t slot = 0; slot < match().avatars.size(); ++slot) {
      found_.players.push_back(playback_.players()[slot]);
      found_.filled_ticks.push_back(playback_.filled_ticks()[slot]);
      if (!scrutiny_.review) continue;
      found_.figures.push_back(observer_.figures(playback_, slot));
      found_.moments.push_back(observer_.moments(slot));
      found_.signatures.push_back(observer_.signature(slot));
      for (ReviewFlag& flag : flags_of({static_cast<std::uint16_t>(slot)}, found_.figures.back())) {
        found_.add_flag(std::move(flag));
      }
    }
  }

  [[nodiscard]] const Match& match() const { return playback_.match(); }

 private:
  std::optional<Discrepancy> step_and_compare() {
    const int checked_before = playback_.hashes_checked();
    const TickEntries& entries = scrutiny_.review ? observer_.step(playback_) : playback_.step();
    const Tick tick = entries.tick;
    if (scrutiny_.hits) list_hits(tick);
    found_.ended_early = match().finished && was_given_up(match(), entries) &&
                         !has_reached_a_tenth(match(), playback_.timeline().baked().level());
    if (const std::optional<Mismatch>& mismatch = playback_.first_mismatch()) {
      const std::string_view what = mismatch->scene_differs() ? "scene" : "state";
      return Discrepancy{fmt::format("the {} hash differs at tick {}", what, tick.index), tick};
    }
    if (entries.hashes && playback_.hashes_checked() == checked_before) {
      return Discrepancy{fmt::format("the hashes of tick {} are missing", tick.index), tick};
    }
    return std::nullopt;
  }

  void list_hits(Tick tick) {
    const BakedLevel& baked = playback_.timeline().baked();
    hits_seen_.resize(match().avatars.size());
    for (std::size_t slot = 0; slot < hits_seen_.size(); ++slot) {
      const Avatar& avatar = match().avatars[slot];
      if (std::exchange(hits_seen_[slot], avatar.hits) == avatar.hits) continue;
      if (found_.hits.size() == kMaxListedHits) return;
      found_.hits.push_back({tick, to_seconds(match().playhead, baked.level().fps),
                             Slot{static_cast<std::uint16_t>(slot)},
                             printable(instance_id(baked.instances(), avatar.last_hazard)),
                             avatar.position});
    }
  }

  Playback playback_;
  RunObserver observer_;
  std::vector<int> hits_seen_;  // By slot.
  const Scrutiny& scrutiny_;
  Verification& found_;
};

Result<std::shared_ptr<const BakedLevel>> level_to_play(const Replay& replay,
                                                        const LevelFinder& find_level,
                                                        std::size_t max_bundled_bytes) {
  Result<std::shared_ptr<const BakedLevel>> own = find_level(replay.header.level);
  if (own || replay.packed_level.empty() || max_bundled_bytes == 0) return own;
  const Result<LoadedLevel> bundled = bundled_level(replay, max_bundled_bytes);
  if (!bundled) return bundled.error();
  return std::make_shared<const BakedLevel>(bundled->level);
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

std::string_view seed_source_name(SeedSource source) {
  constexpr std::array kNames{"drawn", "level", "chosen"};
  return kNames.at(static_cast<std::size_t>(source));
}

std::string_view new_board_name(NewBoard terms) {
  constexpr std::array kNames{"always", "unless-ended-early", "never"};
  return kNames.at(static_cast<std::size_t>(terms));
}

void Verification::add_flag(ReviewFlag flag) {
  if (!players.at(flag.slot.index).bot) flags.push_back(std::move(flag));
}

void Verification::flag_copies(CopyFinder& finder, std::string_view source) {
  if (!holds(verdict)) return;
  for (std::size_t index = 0; index < signatures.size(); ++index) {
    CopyFinder::Run run{players[index].key, players[index].name, std::string{source},
                        signatures[index]};
    const Slot slot{static_cast<std::uint16_t>(index)};
    if (const auto flag = finder.compare(header->level, std::move(run), slot)) add_flag(*flag);
  }
}

Verification verify_replay(ByteView file, const LevelFinder& find_level,
                           std::span<const PublicKey> trusted, const Scrutiny& scrutiny) {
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
  const auto baked = level_to_play(*replay, find_level, scrutiny.max_bundled_level_bytes);
  if (!baked) {
    const bool is_newer = baked.error().kind == ErrorKind::unsupported;
    return concluded(std::move(found), is_newer ? Verdict::unsupported : Verdict::missing_level,
                     baked.error().message);
  }

  Examination examination{replay->header, *baked, scrutiny, found};
  std::optional<Discrepancy> discrepancy = examination.play(replay->packed_log);
  examination.sum_up();
  if (found.was_stopped) {
    return concluded(std::move(found), Verdict::incomplete,
                     fmt::format("verifying was stopped after {} of {} ticks",
                                 examination.match().tick.index, replay->ticks.index));
  }
  if (!discrepancy) discrepancy = compare_ending(*replay, examination.match(), *found.result);
  if (!discrepancy) return judge_sound_replay(std::move(found), *replay, trusted);
  found.first_bad_tick = discrepancy->tick;
  return concluded(std::move(found), Verdict::mismatch, discrepancy->reason);
}

}  // namespace tutti
