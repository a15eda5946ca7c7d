#include "server/community/centre/directory.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

// A member that calls from loopback is on the centre's machine, whose name only players know.
std::string host_to_list(const Caller& caller, const std::string& stated) {
  if (caller.trust != Trust::stranger && !stated.empty()) return stated;
  return caller.from.is_loopback() ? "" : caller.from.text();
}

}  // namespace

// A stranger is looked for only where it calls from, so that it cannot aim the centre at another.
Result<HostPort> ServerDirectory::address_to_probe(const Caller& caller, const HostPort& stated) {
  HostPort source{caller.from.text(), stated.port};
  if (caller.trust != Trust::stranger) return stated.host.empty() ? source : stated;
  if (IpAddress::parse(stated.host).value_or(caller.from) != caller.from) {
    return objections_.raise(
        Objection::false_address,
        fmt::format("it names {}, but calls from {}; only a trusted server may do that",
                    stated.host, source.host));
  }
  if (stated.port < kLowestPortOfStranger) {
    return objections_.raise(
        Objection::false_address,
        fmt::format("only a trusted server may have a port below {}", kLowestPortOfStranger));
  }
  return source;
}

Status ServerDirectory::check_room_for(const Caller& caller) {
  if (entries_.contains(caller.id)) return Ok{};
  const auto full = [&](std::string_view what, std::size_t limit) {
    return objections_.raise(Objection::list_full,
                             fmt::format("the list has its limit of {} {}", limit, what));
  };
  if (entries_.size() >= kMaxListedServers) return full("servers", kMaxListedServers);
  if (caller.trust != Trust::stranger) return Ok{};

  std::size_t strangers = 0;
  std::size_t neighbours = 0;
  for (const auto& [id, entry] : entries_) {
    if (entry.caller.trust != Trust::stranger) continue;
    ++strangers;
    if (entry.caller.from.subscriber() == caller.from.subscriber()) ++neighbours;
  }
  if (neighbours >= kMaxStrangersOfOneAddress)
    return full("servers from one address", kMaxStrangersOfOneAddress);
  if (strangers >= kMaxStrangers) return full("servers that are not trusted", kMaxStrangers);
  return Ok{};
}

Result<std::vector<GivenCode>> ServerDirectory::announce(const Caller& caller, Announcement news,
                                                         Instant now) {
  const bool is_stranger = caller.trust == Trust::stranger;
  const Result<HostPort> address = address_to_probe(caller, news.server.address);
  const auto known = entries_.find(caller.id);
  const ListingProbe probe{caller.id, address ? *address : HostPort{}, caller.identity};
  // A server that has moved is counted and probed as a new one.
  if (known != entries_.end() && known->second.probe != probe) withdraw(caller.id);
  if (!address) return address.error();
  if (const Status room = check_room_for(caller); !room) return room.error();

  Entry& entry = entries_[caller.id];
  if (entry.state == ListingState::refused && now - entry.probed_at >= kProbeAgainAfter)
    entry.state = ListingState::being_checked;
  if (caller.trust == Trust::own) entry.state = ListingState::listed;
  ListedServer& server = news.server;
  server.address.host = host_to_list(caller, server.address.host);
  server.key = caller.identity;
  server.ip = entry.server.ip;
  server.ranked = !is_stranger;
  if (is_stranger) server.levels.resize(std::min(server.levels.size(), kMaxLevelsShown));
  if (server != entry.server || news.draining != entry.is_draining ||
      news.retiring != entry.is_retiring)
    ++revision_;
  entry.caller = caller;
  entry.server = std::move(server);
  entry.probe = probe;
  entry.is_draining = news.draining;
  entry.is_retiring = news.retiring;
  entry.announced_at = now;

  if (entry.state != ListingState::listed) return std::vector<GivenCode>{};
  if (is_stranger) news.rooms.resize(std::min(news.rooms.size(), kMaxRoomsOfStranger));
  return codes_.follow(caller.id, std::move(news.rooms), !is_stranger, now);
}

std::pair<ListingState, std::string> ServerDirectory::hear_from(const MemberId& server,
                                                                Instant now) {
  const auto known = entries_.find(server);
  if (known == entries_.end()) return {ListingState::unknown, ""};
  Entry& entry = known->second;
  entry.heard_at = now;
  return {entry.state, entry.state == ListingState::refused ? entry.why_refused : ""};
}

void ServerDirectory::withdraw(const MemberId& server) {
  codes_.forget(server);
  revision_ += entries_.erase(server);
}

void ServerDirectory::sweep(const std::function<bool(const Caller&)>& may_stay, Instant now) {
  std::vector<MemberId> dropped;
  for (const auto& [id, entry] : entries_) {
    if (now - entry.announced_at > kLifetime || !may_stay(entry.caller)) dropped.push_back(id);
  }
  for (const MemberId& id : dropped) withdraw(id);
}

std::vector<ListingProbe> ServerDirectory::take_probes() {
  std::vector<ListingProbe> due;
  auto strangers = std::ranges::count(being_probed_, Trust::stranger,
                                      [](const auto& probe) { return probe.second; });
  for (const auto& [id, entry] : entries_) {
    if (being_probed_.size() >= kMaxProbes) break;
    if (entry.state != ListingState::being_checked || being_probed_.contains(id)) continue;
    if (entry.caller.trust == Trust::stranger && std::cmp_greater(++strangers, kMaxProbes / 4))
      continue;
    being_probed_.emplace(id, entry.caller.trust);
    due.push_back(entry.probe);
  }
  return due;
}

void ServerDirectory::probed(const ListingProbe& probe, const Result<IpAddress>& found,
                             Instant now) {
  being_probed_.erase(probe.server);
  const auto known = entries_.find(probe.server);
  if (known == entries_.end() || known->second.probe != probe) return;
  Entry& entry = known->second;
  entry.probed_at = now;
  entry.state = found ? ListingState::listed : ListingState::refused;
  if (!found) {
    // A stranger learns nothing of what else listens there, in case it calls through a proxy.
    const std::string detail =
        entry.caller.trust == Trust::stranger ? "" : ": " + found.error().message;
    entry.why_refused =
        objections_
            .raise(Objection::false_address,
                   fmt::format(
                       "the centre did not find it at {}; check public_address and the firewall{}",
                       probe.address.text(), detail))
            .message;
    return;
  }
  entry.server.ip = *found;
  ++revision_;
  // A server that has restarted without a goodbye takes the place of its former self.
  const auto former = std::ranges::find_if(entries_, [&](const auto& other) {
    return other.first != probe.server && other.second.probe.address == probe.address &&
           other.second.state == ListingState::listed;
  });
  if (former != entries_.end()) withdraw(MemberId{former->first});
}

std::vector<ListedServer> ServerDirectory::list() const {
  const bool has_room_elsewhere = std::ranges::any_of(entries_, [](const auto& entry) {
    return entry.second.has_room() && !entry.second.is_retiring;
  });
  std::vector<const ListedServer*> order;
  for (const auto& [id, entry] : entries_) {
    if (entry.is_shown() && !(entry.is_retiring && has_room_elsewhere))
      order.push_back(&entry.server);
  }
  // Anyone can claim to have players, so the trusted come first.
  std::ranges::stable_sort(order, {}, [](const ListedServer* server) {
    return std::tuple{!server->ranked, server->bots - server->players,
                      std::string_view{server->name}};
  });
  std::vector<ListedServer> servers;
  servers.reserve(order.size());
  for (const ListedServer* server : order) {
    std::vector<std::string>& levels = servers.emplace_back(*server).levels;
    levels.resize(std::min(levels.size(), kMaxLevelsShown));
    for (std::string& name : levels) {
      if (name.size() > kMaxShownTitleBytes) name = printable(name, kMaxShownTitleBytes);
    }
  }
  return servers;
}

bool ServerDirectory::has_identity(const Caller& caller) const {
  const auto known = entries_.find(caller.id);
  return known != entries_.end() && known->second.caller.identity == caller.identity;
}

std::size_t ServerDirectory::listed() const {
  return std::ranges::count_if(entries_, [](const auto& entry) { return entry.second.is_shown(); });
}

std::optional<RoomFound> ServerDirectory::find(const RoomCode& code) const {
  const RoomCodes::Holder* holder = codes_.find(code);
  if (holder == nullptr) return std::nullopt;
  const NamedServer& server = entries_.at(holder->server).server;
  return RoomFound{server, holder->room};
}

bool ServerDirectory::can_take(const Entry& entry, const WantRefuge& want, Instant now) const {
  const ListedServer& server = entry.server;
  const auto [rooms, players] = codes_.expected_at(entry.caller.id);
  return entry.is_shown() && server.ranked && !server.locked && now - entry.heard_at < kRecent &&
         server.protocol_version == want.protocol_version &&
         server.rules_version == want.rules_version &&
         server.players + players + want.players <= server.max_players &&
         (want.room.name.empty() || rooms < server.rooms_to_spare);
}

std::optional<RoomFound> ServerDirectory::find_refuge(const MemberId& asker, const WantRefuge& want,
                                                      Instant now) {
  // Its next announcement may be a moment away, and nobody must be sent there meanwhile.
  if (const auto own = entries_.find(asker);
      own != entries_.end() && !std::exchange(own->second.is_draining, true))
    ++revision_;

  const auto merit = [&](const Entry* entry) {
    const ListedServer& server = entry->server;
    const auto levels = std::ranges::count_if(want.levels, [&](const std::string& name) {
      return std::ranges::count(server.levels, name) > 0;
    });
    return std::tuple{
        server.max_upload_bytes >= want.upload_bytes, levels, !entry->is_retiring,
        want.room.standing && codes_.has_standing_room(entry->caller.id, want.room.name),
        server.max_players - server.players - codes_.expected_at(entry->caller.id).second};
  };
  std::vector<const Entry*> able;
  for (const auto& [id, entry] : entries_) {
    if (can_take(entry, want, now)) able.push_back(&entry);
  }
  if (able.empty()) return std::nullopt;
  const Entry& best = *std::ranges::max(able, {}, merit);
  const NamedServer& server = best.server;
  return RoomFound{server, codes_.move(want, asker, best.caller.id, now)};
}

}  // namespace tutti
