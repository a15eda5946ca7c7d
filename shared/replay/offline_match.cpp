#include "shared/replay/offline_match.hpp"

namespace tutti {

OfflineMatch::OfflineMatch(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked,
                           std::vector<std::unique_ptr<Bot>> bots, TickCount time_limit)
    : playback_(header, std::move(baked)),
      writer_(header),
      bots_(std::move(bots)),
      end_(std::min(Tick{} + time_limit, kMaxMatchTicks)) {
  assert(bots_.size() == header.players.size());
}

void OfflineMatch::step() {
  const Tick tick = match().tick;
  for (std::size_t index = 0; index < bots_.size(); ++index) {
    const Slot slot{static_cast<std::uint16_t>(index)};
    const Input input = bots_[index]->decide(match(), playback_.timeline(), slot);
    if (input != playback_.inputs()[index]) log(InputChange{tick, slot, input});
  }
  const Tick next = tick + TickCount{1};
  ran_out_of_time_ = next >= end_;
  if (ran_out_of_time_) log(RosterRecord{tick, {RosterChange::end}});
  writer_.add(playback_.step());
  if (match().finished) writer_.finish(result(), nullptr);
}

MatchResult OfflineMatch::result() {
  return result_of(match(), playback_.timeline().baked().level());
}

void OfflineMatch::log(const LogRecord& record) {
  [[maybe_unused]] const Status added = playback_.add(record);
  assert(added);
}

TickCount default_time_limit(const Level& level, const MatchOptions& options) {
  const double seconds = 5 * to_seconds(level.length, level.fps) * 100 / options.speed + 60;
  return {
      static_cast<std::int32_t>(std::min<double>(seconds * kTicksPerSecond, kMaxMatchTicks.index))};
}

}  // namespace tutti
