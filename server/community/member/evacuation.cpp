#include "server/community/member/evacuation.hpp"

#include <fmt/format.h>

#include "server/host/log.hpp"

namespace tutti {

std::vector<Evacuation::Party> Evacuation::parties() const {
  const std::shared_ptr<const ServerStatus> status = server_.status();
  // Behind a password, players count on privacy that another server would not give them.
  if (server_.phase() == ServerPhase::serving || status->hub.locked) return {};
  std::map<std::string_view, int> players;
  for (const PlayerSnapshot& present : status->hub.players) {
    if (present.connected) ++players[present.room];
  }
  std::vector<Party> all;
  for (const RoomSnapshot& room : status->hub.rooms) {
    if (!players.contains(room.summary.name)) continue;
    all.push_back({{{room.number, room.summary.name, room.summary.standing, room.code},
                    players[room.summary.name],
                    room.playlist,
                    static_cast<std::uint32_t>(room.upload_bytes)},
                   room.is_idle});
  }
  // Someone who is in no room may have left theirs just after a match.
  const bool may_await_ranks = status->ranking.waiting > 0 || are_ranks_due_();
  if (players.contains("")) all.push_back({{.players = players[""]}, !may_await_ranks});
  return all;
}

void Evacuation::advance() {
  const Instant now = steady_now();
  const bool has_resumed = server_.phase() == ServerPhase::serving;
  std::erase_if(refuges_,
                [&](const auto& entry) { return has_resumed || now > entry.second.good_until; });
  if (has_resumed) serving_at_ = now;
  if (now - serving_at_ < kFirstAskAfter) return;
  for (const auto& [want, is_idle] : parties()) {
    if (!is_idle) continue;
    const auto known = refuges_.find(want.room.number);
    if (known == refuges_.end()) {
      if (!is_asking_) ask(want);
    } else if (known->second.place) {
      send_on(want.room, known->second, now);
    }
  }
}

void Evacuation::send_on(const AnnouncedRoom& room, Refuge& refuge, Instant now) {
  if (refuge.host_sent_at && now - *refuge.host_sent_at < kHostsHeadStart) return;
  const bool is_hosts_turn = !refuge.host_sent_at && room.number != 0 && !room.standing;
  const int sent = server_.hub().operate().move_room(
      room.number, *refuge.place, is_hosts_turn ? Movers::host : Movers::all, now);
  if (is_hosts_turn) refuge.host_sent_at = now;
  if (sent == 0) return;
  log_info(fmt::format("sent {} players{} to '{}'", sent,
                       room.name.empty() ? "" : " of room '" + room.name + "'",
                       refuge.place->server.name));
}

void Evacuation::ask(const WantRefuge& want) {
  is_asking_ = true;
  thread_.run([&line = line_, want] { return line.ask_for<RoomFound>(want); },
              [this, number = want.room.number](const Result<RoomFound>& place) {
                is_asking_ = false;
                refuges_[number] = place ? Refuge{*place, steady_now() + kRefugeKept}
                                         : Refuge{{}, steady_now() + kAskAgainAfter};
                advance();
              });
}

bool Evacuation::is_busy() const {
  return std::ranges::any_of(parties(), [this](const Party& party) {
    const auto known = refuges_.find(party.want.room.number);
    return known == refuges_.end() || known->second.place;
  });
}

}  // namespace tutti
