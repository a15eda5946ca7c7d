#include "shared/replay/playback.hpp"

#include <fmt/core.h>

#include "shared/core/overloaded.hpp"

namespace tutti {
namespace {

Error bad_record(Tick tick, std::string_view why) {
  return {fmt::format("the input log is damaged at tick {}: {}", tick.index, why)};
}

}  // namespace

Playback::Playback(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked)
    : timeline_(std::move(baked), header.options.seed),
      match_(start_match(header.options, static_cast<int>(header.players.size()))) {
  for (const PlayerInfo& player : header.players) add_slot(player);
}

Status Playback::add(const LogRecord& record) {
  return std::visit(Overloaded{[&](const InputChange& change) { return add_change(change); },
                               [&](const RosterRecord& roster) { return add_roster(roster); },
                               [&](const HashRecord& hashes) { return add_hashes(hashes); },
                               [&](const Seal& seal) { return add_seal(seal); }},
                    record);
}

Status Playback::add_change(const InputChange& change) {
  if (change.slot.index >= slots_.size()) return bad_record(change.tick, "an input for no player");
  Tick& next = slots_[change.slot.index].next_change;
  if (change.tick < std::max(next, sealed_))
    return bad_record(change.tick, "an input is rewritten");
  next = change.tick + TickCount{1};
  if (!match_.finished) entries_at(change.tick).changes.push_back(change);
  return Ok{};
}

Status Playback::add_roster(const RosterRecord& record) {
  if (record.tick < std::max(latest_roster_tick_, sealed_)) {
    return bad_record(record.tick, "a roster event is out of order");
  }
  latest_roster_tick_ = record.tick;
  const std::size_t slot = record.event.slot.index;
  const bool joins = record.event.change == RosterChange::join;
  if (joins ? slot != slots_.size() || match_.options.mode != Mode::coop : slot >= slots_.size()) {
    return bad_record(record.tick, "a roster event names the wrong slot");
  }
  if (match_.finished) return Ok{};
  TickEntries& entries = entries_at(record.tick);
  if (entries.roster.size() >= std::size_t{4} * kMaxPlayers) {
    return bad_record(record.tick, "too many roster events");
  }
  entries.roster.push_back(record);
  if (joins) add_slot(record.newcomer);
  return Ok{};
}

Status Playback::add_hashes(const HashRecord& record) {
  if (record.tick < sealed_) return bad_record(record.tick, "hashes come after their seal");
  if (match_.finished) return Ok{};
  TickEntries& entries = entries_at(record.tick);
  if (entries.hashes) return bad_record(record.tick, "hashes are given twice");
  entries.hashes = record.hashes;
  return Ok{};
}

Status Playback::add_seal(const Seal& seal) {
  if (seal.end < sealed_) return bad_record(seal.end, "a seal goes backwards");
  sealed_ = seal.end;
  return Ok{};
}

void Playback::add_slot(const PlayerInfo& player) {
  players_.push_back(player);
  inputs_.emplace_back();
  slots_.emplace_back();
  filled_ticks_.push_back(0);
}

TickEntries& Playback::entries_at(Tick tick) {
  assert(tick >= match_.tick);
  const auto place = std::ranges::lower_bound(upcoming_, tick, {}, &TickEntries::tick);
  if (place != upcoming_.end() && place->tick == tick) return *place;
  return *upcoming_.insert(place, TickEntries{tick});
}

const TickEntries* Playback::upcoming(Tick tick) const {
  const auto place = std::ranges::lower_bound(upcoming_, tick, {}, &TickEntries::tick);
  return place != upcoming_.end() && place->tick == tick ? &*place : nullptr;
}

const TickEntries& Playback::step() {
  latest_ = TickEntries{match_.tick};
  if (!upcoming_.empty() && upcoming_.front().tick == match_.tick) {
    latest_ = std::move(upcoming_.front());
    upcoming_.pop_front();
  }
  for (const InputChange& change : latest_.changes) {
    inputs_[change.slot.index] = change.input;
    slots_[change.slot.index].filled = change.filled;
  }
  for (std::size_t slot = 0; slot < match_.avatars.size(); ++slot) {
    const bool is_alive = match_.avatars[slot].status == AvatarStatus::alive;
    if (slots_[slot].filled && is_alive) ++filled_ticks_[slot];
  }
  events_.clear();
  for (const RosterRecord& record : latest_.roster) events_.push_back(record.event);

  tutti::step(match_, timeline_, inputs_, events_);
  check_hashes();
  return latest_;
}

void Playback::check_hashes() {
  const Hashes computed{match_.state_hash, match_.scene_hash};
  if (latest_.hashes) {
    ++hashes_checked_;
    if (*latest_.hashes != computed) {
      ++hashes_failed_;
      if (!first_mismatch_) first_mismatch_ = Mismatch{latest_.tick, *latest_.hashes, computed};
    }
  }
  latest_.hashes = has_fresh_hashes(match_) ? std::optional{computed} : std::nullopt;
}

}  // namespace tutti
