#include "client/studio/model/tempo_map.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "shared/level/limits.hpp"

namespace tutti::studio {
namespace {

// Lines are rounded to whole units, so an instant this close to one is on it.
constexpr LevelTime kOnTheLine{kUnitsPerFrame / 1000};

double whole_steps(LevelTime elapsed, double step) {
  return std::floor(to_frames(elapsed + kOnTheLine) / step);
}

LevelTime within_reach(double count) { return frames(std::clamp(count, -1e12, 1e12)); }

}  // namespace

TempoMap::TempoMap(const Level& stage)
    : fps_(stage.fps), changes_(stage.editor.tempo), first_bars_{1} {
  if (changes_.empty()) {
    const float bpm = stage.music ? stage.music->bpm : 0;
    changes_.push_back({.bpm = bpm > 0 ? clamp_to(bpm, kMinBpm, kMaxBpm) : TempoChange{}.bpm});
  }
  for (std::size_t i = 1; i < changes_.size(); ++i) {
    const double bars =
        to_frames(changes_[i].time - changes_[i - 1].time - kOnTheLine) / bar_of(changes_[i - 1]);
    first_bars_.push_back(first_bars_.back() + static_cast<std::int64_t>(std::ceil(bars)));
  }
}

std::size_t TempoMap::index_at(LevelTime time) const {
  const auto next = std::ranges::upper_bound(changes_, time + kOnTheLine, {}, &TempoChange::time);
  return std::max<std::size_t>(next - changes_.begin(), 1) - 1;
}

double TempoMap::quarter_of(const TempoChange& change) const { return fps_ * 60.0 / change.bpm; }

double TempoMap::beat_of(const TempoChange& change) const {
  return quarter_of(change) * 4 / change.beat_note;
}

double TempoMap::bar_of(const TempoChange& change) const {
  return beat_of(change) * change.beats_per_bar;
}

double TempoMap::frames_per_quarter(LevelTime time) const { return quarter_of(change_at(time)); }
double TempoMap::frames_per_beat(LevelTime time) const { return beat_of(change_at(time)); }

BarAndBeat TempoMap::bar_at(LevelTime time) const {
  const std::size_t index = index_at(time);
  const TempoChange& change = changes_[index];
  const double bars = whole_steps(time - change.time, bar_of(change));
  const double beats = (to_frames(time - change.time) - bars * bar_of(change)) / beat_of(change);
  return {first_bars_[index] + static_cast<std::int64_t>(bars),
          1 + std::round(std::max(beats, 0.0) * 1e4) / 1e4};
}

LevelTime TempoMap::time_of(BarAndBeat place) const {
  const auto next = std::ranges::upper_bound(first_bars_, place.bar);
  const std::size_t index = std::max<std::size_t>(next - first_bars_.begin(), 1) - 1;
  const TempoChange& change = changes_[index];
  return change.time +
         within_reach(static_cast<double>(place.bar - first_bars_[index]) * bar_of(change) +
                      (place.beat - 1) * beat_of(change));
}

TempoMap::Cell TempoMap::cell_at(LevelTime time, Snap snap) const {
  if (snap <= Snap::frame) {
    const double step = snap == Snap::off ? 0.01 : 1;
    const double steps = whole_steps(time, step);
    return {frames(steps * step), frames((steps + 1) * step)};
  }
  const std::size_t index = index_at(time);
  const TempoChange& change = changes_[index];
  const double quarter = quarter_of(change);
  const double bar = bar_of(change);
  const std::array steps{quarter / 8, quarter / 6,     quarter / 4, quarter / 3,
                         quarter / 2, beat_of(change), bar};
  const double step = steps.at(static_cast<int>(snap) - static_cast<int>(Snap::thirty_second));
  // Counting anew in each bar keeps triplets on the bar line in a metre such as 7/8.
  const double bar_start = whole_steps(time - change.time, bar) * bar;
  const double from =
      bar_start + std::max(whole_steps(time - change.time - frames(bar_start), step), 0.0) * step;
  Cell cell{change.time + frames(from),
            change.time + frames(std::min(from + step, bar_start + bar))};
  if (index + 1 < changes_.size()) cell.until = std::min(cell.until, changes_[index + 1].time);
  cell.until = std::max(cell.until, time + LevelTime{1});
  return cell;
}

LevelTime TempoMap::snapped(LevelTime time, Snap snap) const {
  const Cell cell = cell_at(time, snap);
  return time - cell.from < cell.until - time ? cell.from : cell.until;
}

LevelTime TempoMap::line_before(LevelTime time, Snap snap) const {
  return cell_at(time - kOnTheLine - kOnTheLine, snap).from;
}

// While no change was added or deleted, each one's bars go where it goes.
std::size_t TempoMap::index_matching(const TempoMap& earlier, LevelTime time) const {
  return (changes_.size() == earlier.changes_.size() ? earlier : *this).index_at(time);
}

double TempoMap::slowing_from(const TempoMap& earlier, LevelTime time) const {
  return quarter_of(changes_[index_matching(earlier, time)]) / earlier.frames_per_quarter(time);
}

LevelTime TempoMap::carried_from(const TempoMap& earlier, LevelTime time) const {
  const std::size_t index = index_matching(earlier, time);
  const bool is_same_change = changes_.size() == earlier.changes_.size() || index == 0;
  LevelTime from = (is_same_change ? earlier : *this).changes_[index].time;
  double quarters = 0;
  for (std::size_t next = earlier.index_at(from) + 1; next <= earlier.index_at(time); ++next) {
    quarters += to_frames(earlier.changes_[next].time - from) / earlier.frames_per_quarter(from);
    from = earlier.changes_[next].time;
  }
  quarters += to_frames(time - from) / earlier.frames_per_quarter(time);
  return changes_[index].time + within_reach(quarters * quarter_of(changes_[index]));
}

std::string bar_and_beat_text(const TempoMap& tempo, LevelTime time) {
  const auto [bar, beat] = tempo.bar_at(time);
  const double whole = std::floor(beat);
  const auto sixteenths = static_cast<int>((beat - whole) * 16 / tempo.change_at(time).beat_note);
  if (beat == whole) return fmt::format("{}.{}", bar, whole);
  return fmt::format("{}.{}.{}", bar, whole, sixteenths + 1);
}

}  // namespace tutti::studio
