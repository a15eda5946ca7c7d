#include "server/daemon/supervisors/agones_lifecycle.hpp"

#include <algorithm>

namespace tutti {

AgonesOrders AgonesLifecycle::decide(const AgonesLoad& load, const AgonesRecord& record,
                                     Instant now) {
  AgonesOrders orders;
  if (const auto request = next_request(load, record, now);
      request && (request != last_request_ || now - requested_at_ >= kRepeatAfter)) {
    orders.request = last_request_ = request;
    requested_at_ = now;
  }

  if (record.rooms) {
    const auto [count, capacity] = *record.rooms;
    const std::int64_t taken = load.rooms + promised_rooms(load.rooms, count, now);
    // Allocators pass over a full server.
    const std::int64_t wanted = load.is_draining ? capacity : std::min(taken, capacity);
    if (wanted != count) orders.rooms = wanted;
    known_count_ = std::max(count, wanted);  // The write may arrive or not.
  }

  if (record.players) {
    std::set<std::string> wanted = load.players;
    while (std::ssize(wanted) > record.players->capacity) wanted.erase(std::prev(wanted.end()));
    if (wanted != record.players->values) orders.players = std::move(wanted);
  }
  return orders;
}

bool AgonesLifecycle::has_idled(const AgonesLoad& load, const AgonesRecord& record, Instant now) {
  const bool may_end = record.state == AgonesState::allocated ||
                       (record.state == AgonesState::ready && load.is_draining);
  const bool is_idle = may_end && load.players.empty() && load.running_matches == 0;
  if (!is_idle) {
    idle_since_.reset();
  } else if (!idle_since_ || record.last_allocated != last_allocated_) {
    idle_since_ = now;
  }
  last_allocated_ = record.last_allocated;
  return idle_since_ && now - *idle_since_ >= idle_grace_;
}

std::optional<AgonesRequest> AgonesLifecycle::next_request(const AgonesLoad& load,
                                                           const AgonesRecord& record,
                                                           Instant now) {
  if (has_idled(load, record, now) && !load.has_unpublished) return AgonesRequest::shutdown;
  if (record.state == AgonesState::starting && load.is_healthy && !load.is_draining) {
    return AgonesRequest::ready;
  }
  // A Fleet that shrinks deletes any server that is merely ready.
  if (record.state == AgonesState::ready && !load.players.empty()) return AgonesRequest::allocate;
  return std::nullopt;
}

std::int64_t AgonesLifecycle::promised_rooms(std::int64_t rooms, std::int64_t count, Instant now) {
  if (count > known_count_) promises_.push_back({count - known_count_, now + idle_grace_});

  std::int64_t opened = std::max<std::int64_t>(rooms - known_rooms_, 0);
  known_rooms_ = rooms;
  std::int64_t promised = 0;
  for (Promise& promise : promises_) {
    const std::int64_t kept = std::min(promise.rooms, opened);
    opened -= kept;
    promise.rooms = now < promise.expires ? promise.rooms - kept : 0;
    promised += promise.rooms;
  }
  std::erase_if(promises_, [](const Promise& promise) { return promise.rooms == 0; });
  return promised;
}

}  // namespace tutti
