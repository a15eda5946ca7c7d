// Counts the runs that are flagged for review on the built-in levels: our bots', with and without
// human-like noise, and two cheats'. No run is a person's.
// An argument keeps only the players whose name holds it. TUTTI_REVIEW_RUNS sets the runs a level.

#include <chrono>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "shared/builtin/builtin.hpp"
#include "shared/core/random.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/offline_match.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/verify.hpp"
#include "shared/review/gesture_reader.hpp"
#include "shared/review/sketch.hpp"
#include "tests/bench/median.hpp"

namespace tutti {
namespace {

constexpr Slot kOnlyPlayer{0};

void look_ahead(Match& match, Timeline& timeline, Input input) {
  if (match.finished) return;
  step(match, timeline, {&input, 1}, {}, {StepScope::Kind::lookahead, kOnlyPlayer});
}

// Nearly normal, with a standard deviation of `spread` ticks.
int timing_error(Random& random, float spread) {
  const float sum = random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1);
  return static_cast<int>(std::lround(sum * spread));
}

// Plans as the dodge bot does. It mistimes each change, holds each for 50 ms or more, and needs
// 200 to 400 ms to react to where that has put it.
class NoisyDodger final : public Bot {
 public:
  NoisyDodger(std::uint64_t temperament, float jitter)
      : planner_(make_bot(BotStyle::dodge, temperament)), random_(temperament), jitter_(jitter) {}

  Input decide(const Match& match, Timeline& timeline, Slot /*self*/) override {
    if (committed_.size() <= kReactionTicks) commit(plan(match, timeline));
    const Input input = committed_.front();
    committed_.pop_front();
    return input;
  }

 private:
  static constexpr int kReactionTicks = 12;
  static constexpr int kHeldTicks = 3;

  std::vector<Input> plan(Match ahead, Timeline& timeline) {
    for (const Input input : committed_) look_ahead(ahead, timeline, input);
    std::vector<Input> intended;
    while (intended.size() < kReactionTicks) {
      intended.push_back(planner_->decide(ahead, timeline, kOnlyPlayer));
      look_ahead(ahead, timeline, intended.back());
    }
    return intended;
  }

  void commit(const std::vector<Input>& intended) {
    Input meant = committed_.back();
    std::vector<Input> pressed(intended.size(), meant);
    for (int tick = 0; tick < kReactionTicks; ++tick) {
      if (std::exchange(meant, intended[tick]) == intended[tick]) continue;
      const int due = std::max(tick + timing_error(random_, jitter_), held_until_);
      if (due >= kReactionTicks) break;
      std::fill(pressed.begin() + due, pressed.end(), meant);
      held_until_ = due + kHeldTicks;
    }
    held_until_ = std::max(held_until_ - kReactionTicks, 0);
    committed_.insert(committed_.end(), pressed.begin(), pressed.end());
  }

  std::unique_ptr<Bot> planner_;
  Random random_;
  float jitter_;
  std::deque<Input> committed_{kReactionTicks, Input{}};
  int held_until_ = 0;  // Counted from the end of `committed_`.
};

// Wanders, and dashes by itself whenever a hit is two ticks away.
class AutoDasher final : public Bot {
 public:
  explicit AutoDasher(std::uint64_t temperament)
      : wanderer_(make_bot(BotStyle::wander, temperament)) {}

  Input decide(const Match& match, Timeline& timeline, Slot self) override {
    const Input wanted = wanderer_->decide(match, timeline, self);
    Match ahead = match;
    for (int tick = 0; tick < 2; ++tick) look_ahead(ahead, timeline, wanted);
    if (ahead.avatars[0].hits == match.avatars[0].hits) return wanted;
    return Input::moving(wanted == Input{} ? Vec2{1, 0} : wanted.direction(), true);
  }

 private:
  std::unique_ptr<Bot> wanderer_;
};

// Wanders, with a turbo button on the dash.
class TurboDasher final : public Bot {
 public:
  explicit TurboDasher(std::uint64_t temperament)
      : wanderer_(make_bot(BotStyle::wander, temperament)) {}

  Input decide(const Match& match, Timeline& timeline, Slot self) override {
    return Input::moving(wanderer_->decide(match, timeline, self).direction(),
                         match.tick.index % 4 < 2);
  }

 private:
  std::unique_ptr<Bot> wanderer_;
};

struct Contestant {
  std::string_view name;
  std::function<std::unique_ptr<Bot>(std::uint64_t temperament)> make;
};

std::vector<Contestant> contestants() {
  const auto plain = [](BotStyle style) {
    return [style](std::uint64_t temperament) { return make_bot(style, temperament); };
  };
  const auto noisy = [](float jitter) {
    return [jitter](std::uint64_t temperament) {
      return std::make_unique<NoisyDodger>(temperament, jitter);
    };
  };
  return {{"idle", plain(BotStyle::idle)},
          {"wander", plain(BotStyle::wander)},
          {"dodge", plain(BotStyle::dodge)},
          {"noisy, 17 ms", noisy(1)},
          {"noisy, 33 ms", noisy(2)},
          {"noisy, 67 ms", noisy(4)},
          {"auto-dash", [](std::uint64_t seed) { return std::make_unique<AutoDasher>(seed); }},
          {"turbo", [](std::uint64_t seed) { return std::make_unique<TurboDasher>(seed); }}};
}

// Half the runs have three lives and half cannot die. All share one seed, which makes them as alike
// as they can be.
Bytes record(const Contestant& contestant, const std::shared_ptr<const BakedLevel>& baked,
             int run) {
  const MatchHeader header{.options = {.lives = run % 2 == 0 ? 3 : 0, .seed = {1}},
                           .players = {{"player"}}};
  std::vector<std::unique_ptr<Bot>> bots;
  bots.push_back(contestant.make(run));
  OfflineMatch offline{header, baked, std::move(bots),
                       default_time_limit(baked->level(), header.options)};
  while (!offline.match().finished) offline.step();
  return offline.take_replay();
}

// The same inputs a quarter second late, each mistimed by 25 ms, and one in twenty left out.
InputSignature disguised_copy(ByteView file, Random& random) {
  const Replay replay = *read_replay(file);
  LogReader reader{replay.packed_log};
  GestureReader gestures;
  Tick latest;
  while (const std::optional<LogRecord> entry = *reader.next()) {
    const auto* change = std::get_if<InputChange>(&*entry);
    if (change == nullptr || random.chance(0.05F)) continue;
    latest =
        std::max(change->tick + TickCount{15 + timing_error(random, 1.5F)}, latest + TickCount{1});
    gestures.move(latest, change->input);
  }
  return gestures.signature();
}

class FlagTally {
 public:
  void add(ByteView file, const std::shared_ptr<const BakedLevel>& baked) {
    const Verification found = timed_verification(file, baked);
    is_sound_ = is_sound_ && found.verdict == Verdict::consistent;
    ++runs_;
    for (const ReviewFlag& flag : found.flags) ++flagged_[flag.kind];
    const RunFigures& run = found.figures.at(0);
    hits_ += run.hits;
    fastest_ = std::max(fastest_, run.changes_per_second);
    precisions_.push_back(run.last_moment_dodges / (run.hits + 1.0));

    const InputSignature& own = found.signatures.at(0);
    double closest = 0;
    for (const InputSignature& other : earlier_[baked.get()]) {
      closest = std::max(closest, similarity(own, other));
    }
    earlier_[baked.get()].push_back(own);
    closest_ = std::max(closest_, closest);
    if (near_copy_flag({}, closest, "")) ++flagged_[FlagKind::near_copy];
    // A server compares only the runs whose sketch looks alike.
    const InputSignature copy = disguised_copy(file, random_);
    SketchScreen screen;
    screen.add(copy);
    if (!screen.runs_like(sketch_of(own)).empty() && near_copy_flag({}, similarity(copy, own), ""))
      ++copies_caught_;
  }

  void print(std::string_view name) {
    std::ranges::sort(precisions_);
    fmt::print(
        "{:13} {:4} {:5.1f} | {:4} {:5.1f} | {:7} {:5.1f} {:5.1f} | {:4} {:5.2f} {:6} | "
        "{:+3.0f}%\n",
        name, runs_, 1.0 * hits_ / runs_, flagged_[FlagKind::fast_inputs], fastest_,
        flagged_[FlagKind::precise_dodging], precisions_[precisions_.size() / 2],
        precisions_.back(), flagged_[FlagKind::near_copy], closest_, copies_caught_,
        100 * (seconds_[1] / seconds_[0] - 1));
  }

  [[nodiscard]] bool is_sound() const { return is_sound_; }

 private:
  // Adds the median of three times, without review and with it.
  Verification timed_verification(ByteView file, const std::shared_ptr<const BakedLevel>& baked) {
    Verification found;
    std::array<std::vector<double>, 2> times;
    for (std::size_t round = 0; round < 6; ++round) {
      const auto start = std::chrono::steady_clock::now();
      found = verify_replay(file, [&](const LevelId&) { return baked; }, {},
                            {.review = round % 2 == 1});
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      times[round % 2].push_back(taken.count());
    }
    seconds_ = {seconds_[0] + median_of(times[0]), seconds_[1] + median_of(times[1])};
    return found;
  }

  Random random_{1};
  std::map<FlagKind, int> flagged_;
  std::map<const BakedLevel*, std::vector<InputSignature>> earlier_;
  std::vector<double> precisions_;
  std::array<double, 2> seconds_{};
  int runs_ = 0;
  int hits_ = 0;
  int copies_caught_ = 0;
  double fastest_ = 0;
  double closest_ = 0;
  bool is_sound_ = true;
};

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) try {
  using namespace tutti;
  const std::string_view filter = argc > 1 ? argv[1] : "";
  const char* asked = std::getenv("TUTTI_REVIEW_RUNS");
  const auto runs =
      std::max<std::int64_t>(parse_whole(asked != nullptr ? asked : "").value_or(10), 1);
  std::vector<std::shared_ptr<const BakedLevel>> levels;
  for (const char* name : {"overture", "undertow", "overdrive"}) {
    levels.push_back(std::make_shared<const BakedLevel>(builtin_level(name)->level));
  }
  fmt::print(
      "player        runs  hits | fast  most | precise   mid  most | copy  most caught | time\n");
  bool is_sound = true;
  for (const Contestant& contestant : contestants()) {
    if (contestant.name.find(filter) == std::string_view::npos) continue;
    FlagTally tally;
    for (const auto& baked : levels) {
      for (int run = 0; run < runs; ++run) tally.add(record(contestant, baked, run), baked);
    }
    tally.print(contestant.name);
    is_sound = is_sound && tally.is_sound();
  }
  if (!is_sound) fmt::print(stderr, "a replay did not verify\n");
  return is_sound ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
