#include "client/screens/state/companions.hpp"

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr Duration kAskAgainAfter = std::chrono::seconds{1};

// What would make a member's state that of the other.
std::optional<Request> request_to_match(const MemberState& member, const MemberState& model) {
  if (member.spectator != model.spectator)
    return model.spectator ? Request::spectate : Request::play;
  if (member.ready != model.ready) return model.ready ? Request::ready : Request::unready;
  return std::nullopt;
}

}  // namespace

std::optional<Error> Companions::follow(const ClientSession& lead, const RoomEntrance& entrance,
                                        std::span<const CouchGuest> guests) {
  std::erase_if(parting_, [](const auto& client) { return client->is_closed(); });
  std::optional<Error> trouble;
  for (Companion& companion : present_) {
    const auto guest = std::ranges::find(
        guests, companion.key, [](const CouchGuest& one) { return one.identity.public_key(); });
    if (guest == guests.end()) dismiss(companion);
    if (guest == guests.end() || companion.is_refused) continue;
    ClientSession& session = companion.client->session();
    if (session.room() && std::exchange(companion.name, guest->name) != guest->name)
      session.rename(guest->name);
    imitate(companion, lead);
    companion.client->update();
    const std::optional<Refusal> refusal = session.take_refusal();
    companion.is_refused = session.failure() || (refusal && refusal->scope == RefusalScope::room);
    if (!companion.is_refused) continue;
    trouble = Error{fmt::format("{} cannot play here: {}", companion.name,
                                session.failure() ? session.failure()->message : refusal->reason)};
    companion.client->close();
  }
  std::erase_if(present_, [](const Companion& companion) { return !companion.client; });

  // They join one at a time, since the order of joining gives them their colours.
  const bool is_one_joining = std::ranges::any_of(present_, [](const Companion& companion) {
    return !companion.is_refused && !companion.client->session().room();
  });
  const auto absent = std::ranges::find_if(guests, [&](const CouchGuest& guest) {
    return std::ranges::count(present_, guest.identity.public_key(), &Companion::key) == 0;
  });
  if (!is_one_joining && absent != guests.end() && lead.is_connected())
    connect(*absent, lead, entrance);
  return trouble;
}

void Companions::connect(const CouchGuest& guest, const ClientSession& lead,
                         const RoomEntrance& entrance) {
  auto client = std::make_unique<OnlineClient>(
      loop_,
      OnlineOptions{.server = entrance.invite.server,
                    .identity = guest.identity,
                    .client = {.hello = {.name = guest.name, .password = entrance.server_password},
                               .is_companion = true},
                    .server_key = entrance.invite.key},
      levels_);
  client->session().join({.room = entrance.invite.room,
                          .password = lead.room()->locked ? entrance.room_password : "",
                          .spectate = lead.self() != nullptr && lead.self()->spectator,
                          .create = Create::never});
  present_.push_back({guest.identity.public_key(), guest.name, std::move(client)});
}

void Companions::imitate(Companion& companion, const ClientSession& lead) {
  ClientSession& session = companion.client->session();
  if (lead.level()) session.share_level(*lead.level());
  if (session.self() == nullptr || lead.self() == nullptr) return;
  // Both states come from one update of the room, or a change that unreadies all would be undone.
  const std::vector<MemberState>& members = session.room()->members;
  const auto model =
      std::ranges::find(members, lead.self()->fingerprint, &MemberState::fingerprint);
  const std::optional<Request> request =
      model != members.end() ? request_to_match(*session.self(), *model) : std::nullopt;
  const bool is_new = std::exchange(companion.asked, request) != request;
  if (!request || (!is_new && loop_.now() - companion.asked_at < kAskAgainAfter)) return;
  companion.asked_at = loop_.now();
  session.request(*request);
}

void Companions::dismiss(Companion& companion) {
  companion.client->session().request(Request::leave_room);
  companion.client->close();
  parting_.push_back(std::move(companion.client));
}

void Companions::leave_room() {
  for (Companion& companion : present_) dismiss(companion);
  present_.clear();
}

void Companions::hang_up() {
  for (Companion& companion : present_) {
    companion.client->close();
    parting_.push_back(std::move(companion.client));
  }
  present_.clear();
}

bool Companions::have_hung_up() const {
  return std::ranges::all_of(parting_, [](const auto& client) { return client->is_closed(); });
}

ClientSession* Companions::session_of(const PublicKey& key) {
  const auto found = std::ranges::find(present_, key, &Companion::key);
  const bool is_in =
      found != present_.end() && !found->is_refused && found->client->session().room();
  return is_in ? &found->client->session() : nullptr;
}

bool Companions::are_settled(std::size_t guests) const {
  return present_.size() == guests && std::ranges::all_of(present_, [](const Companion& companion) {
           const MemberState* self = companion.client->session().self();
           return companion.is_refused || (self != nullptr && self->has_level);
         });
}

}  // namespace tutti
