#include "shared/replay/playback.hpp"

#include "shared/core/overloaded.hpp"

namespace tutti {

Playback::Playback(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked)
    : match_(start_match(header.options, static_cast<int>(header.players.size()))),
      timeline_(std::move(baked), header.options.seed),
      order_(header) {
  move_to_practice_start(match_, timeline_);
  for (const PlayerInfo& player : header.players) add_slot(player);
}

Status Playback::add(const LogRecord& record) {
  if (Status admitted = order_.admit(record); !admitted) return admitted;
  if (match_.finished) return Ok{};
  std::visit(
      Overloaded{
          [&](const InputChange& change) { entries_at(change.tick).changes.push_back(change); },
          [&](const RosterRecord& roster) {
            entries_at(roster.tick).roster.push_back(roster);
            if (roster.event.change == RosterChange::join) add_slot(roster.newcomer);
          },
          [&](const HashRecord& taken) { entries_at(taken.tick).hashes = taken.hashes; },
          [](const Seal&) {}},
      record);
  return Ok{};
}

void Playback::add_slot(const PlayerInfo& player) {
  players_.push_back(player);
  inputs_.emplace_back();
  filled_.push_back(false);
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
    filled_[change.slot.index] = change.filled;
  }
  for (std::size_t slot = 0; slot < match_.avatars.size(); ++slot) {
    if (filled_[slot] && match_.avatars[slot].is_alive()) ++filled_ticks_[slot];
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
