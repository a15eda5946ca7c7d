#include "protocol/session/room_updates.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace tutti {
namespace {

// Both lists are in the order of their numbers.
void note_changes(std::span<const MemberState> known, std::span<const MemberState> present,
                  std::vector<MemberState>& changed, std::vector<std::uint32_t>& gone) {
  auto before = known.begin();
  for (const MemberState& member : present) {
    for (; before != known.end() && before->number < member.number; ++before) {
      gone.push_back(before->number);
    }
    const MemberState* was =
        before != known.end() && before->number == member.number ? &*before++ : nullptr;
    if (was != nullptr && *was == member) continue;
    changed.push_back(member);
    if (was == nullptr || was->id != member.id || was->name != member.name) continue;
    changed.back().id = {};
    changed.back().name = {};
    changed.back().fingerprint = {};
  }
  for (; before != known.end(); ++before) gone.push_back(before->number);
}

Error too_many_members() {
  return {fmt::format("a room has more than {} members", kMaxRoomMembers)};
}

}  // namespace

std::vector<Bytes> encode_room_update(const RoomState& room,
                                      std::optional<std::span<const MemberState>> known) {
  RoomUpdate part{.state = room, .is_whole = !known};
  std::vector<MemberState> changed;
  note_changes(known.value_or(std::span<const MemberState>{}), room.members, changed, part.gone);

  std::vector<Bytes> parts;
  for (std::span<const MemberState> rest = changed; parts.empty() || !rest.empty();) {
    const auto taken = rest.first(std::min(rest.size(), kMaxMembersPerUpdate));
    rest = rest.subspan(taken.size());
    part.state.members.assign(taken.begin(), taken.end());
    part.is_last_part = rest.empty();
    parts.push_back(encode_server_message(part));
    part.gone.clear();  // The first part has them all.
  }
  return parts;
}

Result<std::optional<RoomUpdate>> RoomUpdateReader::add(RoomUpdate part) {
  const bool is_last = part.is_last_part;
  if (gathered_) {
    std::ranges::move(part.state.members, std::back_inserter(gathered_->state.members));
  } else {
    gathered_ = std::move(part);
  }
  if (gathered_->state.members.size() > kMaxRoomMembers) return too_many_members();
  return is_last ? std::exchange(gathered_, {}) : std::nullopt;
}

Status apply_room_update(RoomUpdate update, RoomState& room) {
  std::vector<MemberState> members = std::move(room.members);
  if (update.is_whole) members.clear();
  std::ranges::sort(update.gone);
  if (!update.gone.empty()) {
    std::erase_if(members, [&](const MemberState& member) {
      return std::ranges::binary_search(update.gone, member.number);
    });
  }
  for (MemberState& changed : update.state.members) {
    auto place = std::ranges::lower_bound(members, changed.number, {}, &MemberState::number);
    if (place == members.end() || place->number != changed.number) place = members.emplace(place);
    if (changed.id == PeerId{}) {
      changed.id = place->id;
      changed.name = std::move(place->name);
      changed.fingerprint = place->fingerprint;
    }
    *place = std::move(changed);
  }
  room = std::move(update.state);
  room.members = std::move(members);
  if (room.members.size() > kMaxRoomMembers) return too_many_members();
  return Ok{};
}

}  // namespace tutti
