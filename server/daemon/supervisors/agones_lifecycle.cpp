#include "server/daemon/supervisors/agones_lifecycle.hpp"

#include <algorithm>

namespace tutti {
namespace {

// The autoscaler sees only the counter. So each room that it has stands for an equal share of the
// seats, and counts as taken when those are.
std::int64_t rooms_in_use(const AgonesLoad& load, std::int64_t capacity) {
  if (load.max_players == 0) return load.rooms;
  return std::max(load.rooms,
                  (std::ssize(load.players) * capacity + load.max_players - 1) / load.max_players);
}

void order_list_changes(const std::set<std::string>& players, const AgonesRecord::List& list,
                        AgonesOrders& orders) {
  const auto has_room = [&] {
    return orders.gone_players.size() + orders.new_players.size() <
           AgonesLifecycle::kMaxListChanges;
  };
  for (const std::string& listed : list.values) {
    if (!players.contains(listed) && has_room()) orders.gone_players.push_back(listed);
  }
  const std::int64_t places =
      list.capacity - std::ssize(list.values) + std::ssize(orders.gone_players);
  for (const std::string& player : players) {
    if (!list.values.contains(player) && has_room() && std::ssize(orders.new_players) < places)
      orders.new_players.push_back(player);
  }
}

}  // namespace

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
    const std::int64_t taken =
        rooms_in_use(load, capacity) + promised_rooms(load.rooms, count, now);
    // Allocators pass over a full server.
    const std::int64_t wanted = load.is_draining ? capacity : std::min(taken, capacity);
    if (wanted != count) orders.rooms = wanted;
    known_count_ = std::max(count, wanted);  // The write may arrive or not.
  }

  if (record.players) order_list_changes(load.players, *record.players, orders);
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
