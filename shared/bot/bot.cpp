#include "shared/bot/bot.hpp"

#include <fmt/format.h>

#include "shared/bot/dodge_bot.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

class WanderBot final : public Bot {
 public:
  explicit WanderBot(std::uint64_t temperament) : random_(temperament) {}

  // It looks at nothing but the tick, so it also serves clients that do not simulate.
  Input decide(const Match& match, Timeline& /*timeline*/, Slot /*self*/) override {
    if (match.tick >= next_change_) {
      keys_ = (keys_ + random_.whole(1, 8)) % 9;
      next_change_ = match.tick + TickCount{random_.whole(4, 16)};
    }
    constexpr std::array<float, 3> kAxis{0, 1, -1};
    return Input::moving({kAxis[keys_ % 3], kAxis[keys_ / 3]});
  }

 private:
  Random random_;
  int keys_ = 0;  // One of the nine directions.
  Tick next_change_;
};

// Steers with a mouse that never rests: it sweeps from one point of the view to the next, and
// trembles by a pixel or so. Like WanderBot it looks at nothing but the tick.
class CursorBot final : public Bot {
 public:
  explicit CursorBot(std::uint64_t temperament) : random_(temperament) {}

  Input decide(const Match& match, Timeline& /*timeline*/, Slot /*self*/) override {
    constexpr float kPull = 0.02F;
    constexpr float kGlide = 0.8F;
    constexpr float kTremble = 0.002F;
    if (match.tick >= next_change_) {
      goal_ = random_point() * 0.9F;
      next_change_ = match.tick + TickCount{random_.whole(10, 40)};
    }
    velocity_ = velocity_ * kGlide + (goal_ - point_) * kPull;
    point_ = point_ + velocity_;
    return Input::pointing(point_ + random_point() * kTremble).snapped_to_grid();
  }

 private:
  Vec2 random_point() { return {random_.between(-1, 1), random_.between(-1, 1)}; }

  Random random_;
  Vec2 goal_;
  Vec2 point_;
  Vec2 velocity_;
  Tick next_change_;
};

// Dodges well, but every few seconds its attention strays, as a person's does.
class CasualBot final : public Bot {
 public:
  explicit CasualBot(std::uint64_t temperament) : dodger_(temperament), random_(~temperament) {}

  Input decide(const Match& match, Timeline& timeline, Slot self) override {
    if (match.tick >= wakes_at_) {
      strays_at_ = match.tick + TickCount{random_.whole(150, 450)};
      wakes_at_ = strays_at_ + TickCount{random_.whole(50, 110)};
    }
    return match.tick < strays_at_ ? dodger_.decide(match, timeline, self) : Input{};
  }

 private:
  DodgeBot dodger_;
  Random random_;
  Tick strays_at_;
  Tick wakes_at_;
};

class ScriptedBot final : public Bot {
 public:
  explicit ScriptedBot(std::vector<ScriptEntry> script) : script_(std::move(script)) {}

  Input decide(const Match& match, Timeline& timeline, Slot /*self*/) override {
    const auto next = std::ranges::upper_bound(script_, match.tick, {}, &ScriptEntry::tick);
    if (next == script_.begin()) return {};
    const ScriptEntry& entry = *std::prev(next);
    if (!entry.cursor) return Input::moving(entry.move, entry.dash);
    const LevelTime time = playhead_after(match, timeline.baked().level(), TickCount{1});
    return Input::pointing_at(*entry.cursor, arena_at(timeline, time).view, entry.dash);
  }

 private:
  std::vector<ScriptEntry> script_;
};

}  // namespace

Result<BotStyle> parse_bot_style(std::string_view name) {
  if (name == "dodge") return BotStyle::dodge;
  if (name == "casual") return BotStyle::casual;
  if (name == "wander") return BotStyle::wander;
  if (name == "cursor") return BotStyle::cursor;
  if (name == "idle") return BotStyle::idle;
  return Error{
      fmt::format("unknown style '{}'; the styles are dodge, casual, wander, cursor and idle",
                  printable(name)),
      ErrorKind::usage};
}

std::unique_ptr<Bot> make_bot(BotStyle style, std::uint64_t temperament) {
  if (style == BotStyle::dodge) return std::make_unique<DodgeBot>(temperament);
  if (style == BotStyle::casual) return std::make_unique<CasualBot>(temperament);
  if (style == BotStyle::wander) return std::make_unique<WanderBot>(temperament);
  if (style == BotStyle::cursor) return std::make_unique<CursorBot>(temperament);
  return make_scripted_bot({});
}

std::unique_ptr<Bot> make_scripted_bot(std::vector<ScriptEntry> script) {
  assert(std::ranges::is_sorted(script, {}, &ScriptEntry::tick));
  return std::make_unique<ScriptedBot>(std::move(script));
}

}  // namespace tutti
