#include "server/community/centre/room_watch.hpp"

#include <fmt/format.h>

namespace tutti {

std::vector<ServerRooms> RoomWatch::look(Instant now) {
  watched_until_ = now + kLookLasts;
  std::vector<ServerRooms> all;
  all.reserve(members_.size());
  for (const auto& [id, seen] : members_)
    all.push_back({id, seen.news.server_name, seen.news.rooms});
  return all;
}

Result<std::string> RoomWatch::queue(const std::string& id, Order order) {
  const auto found = members_.find(id);
  if (found == members_.end()) return Error{"that server is not in touch, or has no rooms"};
  if (order.kind > OrderKind::close) return Error{"only a member's own operator drains it"};
  Seen& seen = found->second;
  if (seen.orders.size() == kMaxOrdersAtOnce)
    return Error{"that server has yet to fetch its earlier orders"};
  seen.orders.push_back(std::move(order));
  return seen.news.server_name;
}

Orders RoomWatch::take(const MemberId& member, RoomsNow news, Instant now) {
  const std::string id =
      fmt::format("{}-{:016x}", fingerprint_of(member.signer).hex(), member.instance);
  if (members_.size() == kMaxMembers && !members_.contains(id)) return {};
  Seen& seen = members_[id];
  Orders answer{std::exchange(seen.orders, {})};
  if (!is_watched(now) || news.rooms.empty()) {
    members_.erase(id);
    return answer;
  }
  answer.look_again_ms =
      std::max(1000U, kMsPerMember * static_cast<std::uint32_t>(members_.size()));
  seen.news = std::move(news);
  seen.good_until =
      now + std::chrono::milliseconds{answer.look_again_ms} + std::chrono::seconds{10};
  return answer;
}

void RoomWatch::sweep(Instant now) {
  std::erase_if(members_, [&](const auto& entry) { return now > entry.second.good_until; });
}

}  // namespace tutti
