#include "shared/replay/detail/log_order.hpp"

#include <fmt/format.h>

namespace tutti {
namespace {

// Enough for everyone to join, drop, resume and leave at once.
constexpr int kMaxRosterEventsPerTick = 4 * kMaxPlayers;

Error bad_record(Tick tick, std::string_view why) {
  return {fmt::format("the input log is damaged at tick {}: {}", tick.index, why)};
}

}  // namespace

LogOrder::LogOrder(const MatchHeader& header)
    : mode_(header.options.mode), next_change_(header.players.size()) {}

Status LogOrder::admit(const LogRecord& record) {
  return std::visit([this](const auto& entry) { return check(entry); }, record);
}

bool LogOrder::has_unsealed_records() const {
  return next_hashes_ > sealed_ || (roster_events_ > 0 && latest_roster_tick_ >= sealed_) ||
         std::ranges::any_of(next_change_, [this](Tick next) { return next > sealed_; });
}

Status LogOrder::check(const InputChange& change) {
  if (change.slot.index >= next_change_.size())
    return bad_record(change.tick, "an input for no player");
  Tick& next = next_change_[change.slot.index];
  if (change.tick < std::max(next, sealed_)) {
    return bad_record(change.tick, "an input is rewritten, or comes before its player's join");
  }
  next = change.tick + TickCount{1};
  return Ok{};
}

Status LogOrder::check(const RosterRecord& record) {
  // A match may be ended before events that were announced for later.
  const bool ends = record.event.change == RosterChange::end;
  if (record.tick < sealed_ || (record.tick < latest_roster_tick_ && !ends)) {
    return bad_record(record.tick, "a roster event is out of order");
  }
  const std::size_t slot = record.event.slot.index;
  const bool joins = record.event.change == RosterChange::join;
  const bool may_join = is_team_mode(mode_) && slot == next_change_.size() && slot < kMaxPlayers;
  if (joins ? !may_join : slot >= next_change_.size()) {
    return bad_record(record.tick, "a roster event names the wrong slot");
  }
  const int earlier = record.tick <= latest_roster_tick_ ? roster_events_ : 0;
  if (earlier >= kMaxRosterEventsPerTick) return bad_record(record.tick, "too many roster events");
  latest_roster_tick_ = std::max(latest_roster_tick_, record.tick);
  roster_events_ = earlier + 1;
  if (joins) next_change_.push_back(record.tick);
  return Ok{};
}

Status LogOrder::check(const HashRecord& record) {
  if (record.tick < sealed_) return bad_record(record.tick, "hashes come after their seal");
  if (record.tick < next_hashes_)
    return bad_record(record.tick, "hashes are given twice or out of order");
  next_hashes_ = record.tick + TickCount{1};
  return Ok{};
}

Status LogOrder::check(const Seal& seal) {
  if (seal.end < sealed_) return bad_record(seal.end, "a seal goes backwards");
  sealed_ = seal.end;
  return Ok{};
}

}  // namespace tutti
