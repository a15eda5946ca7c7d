#include "server/community/centre/room_codes.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {

bool RoomCodes::ServerRooms::has(const std::string& name) const {
  return expected.contains(name) ||
         std::ranges::any_of(open, [&](const auto& entry) { return entry.second.name == name; });
}

RoomCode RoomCodes::code_for_new_room(const AnnouncedRoom& room, ServerRooms& rooms,
                                      bool may_claim) const {
  if (const auto arrived = rooms.expected.extract(room.name); arrived && arrived.mapped().code)
    return *arrived.mapped().code;
  std::optional<RoomCode> code = may_claim ? room.code : std::nullopt;
  while (!code || holders_.contains(*code)) code = RoomCode::drawn_from(random_word());
  return *code;
}

// A code that has moved on to another server is left alone.
void RoomCodes::release(const std::optional<RoomCode>& code, const MemberId& server) {
  const auto held = code ? holders_.find(*code) : holders_.end();
  if (held != holders_.end() && held->second.server == server) holders_.erase(held);
}

std::vector<GivenCode> RoomCodes::follow(const MemberId& server, std::vector<AnnouncedRoom> rooms,
                                         bool may_claim, Instant now) {
  ServerRooms& known = servers_[server];
  std::map<std::uint64_t, AnnouncedRoom> gone = std::exchange(known.open, {});
  std::vector<GivenCode> given;
  for (AnnouncedRoom& room : rooms) {
    if (known.open.contains(room.number)) continue;
    auto kept = gone.extract(room.number);
    if (kept) {
      kept.mapped().standing = room.standing;
      given.push_back({room.number, *kept.mapped().code});
      known.open.insert(std::move(kept));
      continue;
    }
    room.code = code_for_new_room(room, known, may_claim);
    holders_.insert_or_assign(*room.code, Holder{server, room.name});
    given.push_back({room.number, *room.code});
    known.open.emplace(given.back().room, std::move(room));
  }
  for (const auto& [number, room] : gone) release(room.code, server);
  std::erase_if(known.expected, [&](const auto& entry) {
    if (now > entry.second.until) release(entry.second.code, server);
    return now > entry.second.until;
  });
  return given;
}

void RoomCodes::forget(const MemberId& server) {
  const auto known = servers_.extract(server);
  if (!known) return;
  for (const auto& [number, room] : known.mapped().open) release(room.code, server);
  for (const auto& [name, room] : known.mapped().expected) release(room.code, server);
}

std::string RoomCodes::move(const WantRefuge& want, const MemberId& from, const MemberId& to,
                            Instant now) {
  const AnnouncedRoom& room = want.room;
  if (room.name.empty() || (room.standing && has_standing_room(to, room.name))) return room.name;

  ServerRooms& there = servers_[to];
  constexpr std::size_t kRoomForNumber = 8;
  std::string name = room.name;
  for (int number = 2; there.has(name); ++number) {
    name = room_name_from(
        fmt::format("{} {}", printable(room.name, kMaxLabelBytes - kRoomForNumber), number));
  }
  ExpectedRoom& expected =
      there.expected[name] = {.players = want.players, .until = now + kMovePatience};
  release(room.code, from);
  if (room.code && holders_.try_emplace(*room.code, Holder{to, name}).second)
    expected.code = room.code;
  return name;
}

const RoomCodes::Holder* RoomCodes::find(const RoomCode& code) const {
  const auto held = holders_.find(code);
  return held != holders_.end() ? &held->second : nullptr;
}

bool RoomCodes::has_standing_room(const MemberId& server, const std::string& name) const {
  const auto known = servers_.find(server);
  return known != servers_.end() && std::ranges::any_of(known->second.open, [&](const auto& entry) {
           return entry.second.standing && entry.second.name == name;
         });
}

std::pair<int, int> RoomCodes::expected_at(const MemberId& server) const {
  const auto known = servers_.find(server);
  if (known == servers_.end()) return {};
  int players = 0;
  for (const auto& [name, room] : known->second.expected) players += room.players;
  return {static_cast<int>(known->second.expected.size()), players};
}

}  // namespace tutti
