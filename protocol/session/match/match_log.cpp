#include "protocol/session/match/match_log.hpp"

#include "protocol/session/limits.hpp"

namespace tutti {
namespace {

// No honest clock leads the server's by this much.
constexpr TickCount kMaxInputLead{90};
constexpr TickCount kMaxUnpublished{60};

}  // namespace

MatchLog::MatchLog(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked, Instant now)
    : playback_(header, std::move(baked)), replay_(header) {
  for (const PlayerInfo& player : header.players) {
    seats_.emplace_back(Slot{static_cast<std::uint16_t>(seats_.size())}, player.key, Tick{}, now);
  }
}

void MatchLog::record(const LogRecord& record) {
  encoder_.encode(record, bytes_);
  [[maybe_unused]] const Status added = playback_.add(record);
  assert(added);
}

void MatchLog::record_if(const std::optional<InputChange>& change) {
  if (change) record(*change);
}

// Holds even when a stalled server is far behind its clock.
Tick MatchLog::furthest_record() const { return playback_.sealed() + kMaxRecordLead; }

bool MatchLog::accept(Slot slot, const InputPacket& packet, Tick due, Instant now) {
  Seat& seat = seats_[slot.index];
  if (seat.presence == Seat::Presence::left || playback_.match().finished) return true;
  const Tick end = packet.first_tick + TickCount{static_cast<std::int32_t>(packet.inputs.size())};
  const Tick limit = std::min(std::max(due, Tick{}) + kMaxInputLead, furthest_record());
  if (packet.inputs.empty() || end <= seat.next()) return true;
  if (packet.first_tick >= limit) return false;

  seat.heard_at = now;
  if (seat.presence == Seat::Presence::disconnected) {
    seat.presence = Seat::Presence::connected;
    stamp({RosterChange::resume, slot}, due);
  }
  // A client repeats all that is not acknowledged, so what it skips will never come.
  while (seat.next() < packet.first_tick) record_if(seat.fill());
  while (seat.next() < std::min(end, limit)) {
    record_if(seat.accept(packet.inputs[(seat.next() - packet.first_tick).value]));
  }
  return end <= limit;
}

bool MatchLog::is_awaited(const Seat& seat) const {
  const std::vector<Avatar>& avatars = playback_.match().avatars;
  const std::size_t slot = seat.slot().index;
  const bool is_out = slot < avatars.size() && avatars[slot].status == AvatarStatus::out;
  return seat.presence == Seat::Presence::connected && !is_out;
}

bool MatchLog::has_all_inputs() const {
  return std::ranges::all_of(seats_, [&](const Seat& seat) {
    return seat.next() > playback_.match().tick || !is_awaited(seat);
  });
}

bool MatchLog::seal(Tick due, Tick overdue, const std::function<bool()>& has_time) {
  // What can still be added in the ticks until the end is far less than this leaves.
  if (bytes_.size() > kMaxLogBytes / 8 * 7) end_soon(due);
  const Match& match = playback_.match();
  const Tick first = match.tick;
  while (!match.finished && match.tick <= due && (match.tick <= overdue || has_all_inputs())) {
    if (match.tick > first && has_time && !has_time()) return false;
    seal_one();
  }
  return true;
}

void MatchLog::seal_one() {
  const Tick tick = playback_.match().tick;
  for (Seat& seat : seats_) {
    if (seat.next() == tick) record_if(seat.fill());
  }
  const TickEntries& entries = playback_.step();
  if (entries.hashes) encoder_.encode(HashRecord{tick, *entries.hashes}, bytes_);
  replay_.add(entries);
  if (playback_.match().finished || tick - playback_.sealed() >= kMaxUnpublished) publish_seal();
}

void MatchLog::publish_seal() {
  encoder_.flush(bytes_);
  if (playback_.match().tick > playback_.sealed()) record(Seal{playback_.match().tick});
}

Tick MatchLog::stamp(RosterEvent event, Tick due, PlayerInfo newcomer) {
  const Tick ahead = std::max(due + TickCount{1}, playback_.match().tick) + kCrossPlayerDelay;
  latest_event_ = std::max(latest_event_, std::min(ahead, furthest_record()));
  if (!playback_.match().finished) record(RosterRecord{latest_event_, event, std::move(newcomer)});
  return latest_event_;
}

std::optional<Slot> MatchLog::seat_of(const PublicKey& key) const {
  for (const Seat& seat : seats_) {
    if (seat.key() == key && seat.presence != Seat::Presence::left) return seat.slot();
  }
  return std::nullopt;
}

std::optional<Slot> MatchLog::add_newcomer(const PlayerInfo& player, Tick due, Instant now) {
  const Match& match = playback_.match();
  if (!is_team_mode(match.options.mode) || match.finished || is_ending_ ||
      seats_.size() >= kMaxPlayers) {
    return std::nullopt;
  }
  const Slot slot{static_cast<std::uint16_t>(seats_.size())};
  seats_.emplace_back(slot, player.key, stamp({RosterChange::join, slot}, due, player), now);
  // They have a log to catch up on first, and nobody should wait for that.
  seats_.back().presence = Seat::Presence::disconnected;
  return slot;
}

void MatchLog::remove(Slot slot, Tick due) {
  seats_[slot.index].presence = Seat::Presence::left;
  stamp({RosterChange::leave, slot}, due);
}

void MatchLog::disconnect_those_silent_since(Instant limit, Tick due) {
  for (Seat& seat : seats_) {
    // Someone whose inputs reach beyond the present has had nothing new to say.
    const bool is_silent = seat.heard_at < limit && seat.next() <= due;
    if (seat.presence != Seat::Presence::connected || !is_silent) continue;
    seat.presence = Seat::Presence::disconnected;
    stamp({RosterChange::disconnect, seat.slot()}, due);
  }
}

bool MatchLog::is_anyone_connected() const {
  return std::ranges::any_of(
      seats_, [](const Seat& seat) { return seat.presence == Seat::Presence::connected; });
}

void MatchLog::end_soon(Tick due) {
  if (!std::exchange(is_ending_, true)) stamp({RosterChange::end}, due);
}

void MatchLog::end_now() {
  if (playback_.match().finished) return;
  is_ending_ = true;
  const Tick last = playback_.match().tick;
  record(RosterRecord{last, {RosterChange::end}});
  seal(last, last);
}

}  // namespace tutti
