#include "protocol/session/lobby/admission.hpp"

#include <fmt/format.h>

#include "protocol/session/limits.hpp"
#include "shared/core/names.hpp"

namespace tutti {
namespace {

std::string not_on_the_list(const PublicKey& key) {
  return "this server admits only the keys on its allow list; yours is " + key.hex();
}

}  // namespace

Welcome welcome_for(PeerId id, const RoomContext& context) {
  const HubConfig& config = context.config;
  Welcome welcome{.you = id,
                  .server_name = config.name,
                  .message_of_the_day = config.message_of_the_day,
                  .max_upload_bytes = static_cast<std::uint32_t>(config.uploads.max_bytes),
                  .keeps_boards = config.keeps_boards,
                  .community = context.community,
                  .takes_reports = config.takes_reports,
                  .chat_kept_days = config.chat_kept_days};
  for (const auto& level : config.levels) {
    if (welcome.levels.size() < kMaxListedLevels) welcome.levels.push_back(level->summary);
  }
  return welcome;
}

Status Admission::check_hello(const Peer& peer, const Hello& hello, Instant now) {
  const HubConfig& config = context_.config;
  const PublicKey& key = peer.player.key;
  if (hello.protocol_version != kProtocolVersion || hello.rules_version != kRulesVersion) {
    const bool is_older =
        hello.protocol_version < kProtocolVersion || hello.rules_version < kRulesVersion;
    return context_.refusal(
        RefusalCause::version,
        fmt::format(
            "the server has protocol version {} and rules {}, and your game has {} and {}: {}",
            kProtocolVersion, kRulesVersion, hello.protocol_version, hello.rules_version,
            is_older ? "update your game" : "the server needs an update"));
  }
  if (key == kNobody) return context_.refusal(RefusalCause::not_allowed, "a player needs a key");
  if (std::optional<std::string> ban = bans_.notice_for(key, peer.address.ip, now)) {
    return context_.refusal(RefusalCause::banned, *std::move(ban));
  }
  // A change of password or allow list must not keep a player from their running match.
  if (rooms_.is_playing(key)) return Ok{};
  if (!config.allows(key)) return context_.refusal(RefusalCause::not_allowed, not_on_the_list(key));
  const Lock lock{config.password, RefusalCause::password, "this server needs a password",
                  "wrong server password"};
  if (Status opened = passwords_.check(peer, lock, hello.password, now); !opened) return opened;
  if (peers_.find(key) != nullptr || rooms_.room_of(key) != nullptr) return Ok{};
  if (context_.is_draining) return context_.draining_refusal();
  if (peers_.welcome_count() >= config.max_connections) {
    return context_.refusal(RefusalCause::server_full,
                            fmt::format("the server is full: it holds {}", config.max_connections));
  }
  return Ok{};
}

Status Admission::handle(Peer& peer, Hello& hello, Instant now) {
  if (Status allowed = check_hello(peer, hello, now); !allowed) return allowed;
  peer.player.name = player_name_from(hello.name);
  peer.player.bot = hello.bot;
  if (must_knock(peer.player.key)) return knock(peer, hello, now);
  if (peer.player.key == context_.config.doorkeeper) door_.repeat_news();

  context_.output.note(fmt::format("peer {} connects from {} with key {}", peer.id.value,
                                   peer.address.ip.text(), peer.player.key.hex()));
  peers_.welcome(peer, now);
  peers_.send(peer.id, welcome_for(peer.id, context_));
  return Ok{};
}

bool Admission::must_knock(const PublicKey& key) {
  const std::optional<PublicKey>& keeper = context_.config.doorkeeper;
  return keeper && key != *keeper && !door_.knows(key) && !rooms_.is_playing(key);
}

Status Admission::knock(Peer& peer, const Hello& hello, Instant now) {
  const Status waits = door_.knock({peer.id, peer.player}, peer.counted_address(), now);
  if (!waits) return context_.refusal(RefusalCause::not_allowed, waits.error().message);
  peer.waiting_hello = hello;
  peers_.refuse(peer.id, RefusalScope::request, "waiting for the host to let you in");
  return Ok{};
}

Status Admission::handle(Peer& peer, AnswerKnock& answer, Instant now) {
  if (peer.player.key != context_.config.doorkeeper) {
    return Error{"only whoever hosts the game can let others in"};
  }
  if (!door_.answer(answer, now)) return Ok{};  // They have given up meanwhile.
  Peer& visitor = *peers_.find(answer.peer);
  Hello hello = *std::exchange(visitor.waiting_hello, {});
  visitor.heard_at = now;
  const Status admitted =
      answer.admit ? handle(visitor, hello, now)
                   : context_.refusal(RefusalCause::not_allowed, "the host did not let you in");
  if (!admitted) peers_.expel(answer.peer, admitted.error().message, now);
  return Ok{};
}

void Admission::attend_door(Instant now) {
  const std::optional<PublicKey>& keeper_key = context_.config.doorkeeper;
  if (!keeper_key) return;
  std::vector<PeerId> unanswered;
  for (auto& [id, peer] : peers_.all()) {
    if (!peer.waiting_hello || now - peer.heard_at < kPingInterval) continue;
    // A client says nothing until it is welcome, so we keep its connection alive for it.
    peer.heard_at = now;
    peers_.send(id, Pong{});
    if (now - peer.opened_at > Door::kPatience) unanswered.push_back(id);
  }
  for (const PeerId id : unanswered) peers_.expel(id, "the host did not answer", now);

  const Peer* keeper = peers_.find(*keeper_key);
  if (keeper == nullptr) return;
  if (const std::optional<Knocks> knocks = door_.take_news()) peers_.send(keeper->id, *knocks);
}

Status Admission::handle(Peer& peer, Kick& kick, Instant /*now*/) {
  if (peer.room == nullptr) return not_in_a_room();
  const Result<PublicKey> kicked = peer.room->kick(peer.id, kick.member);
  if (!kicked) return kicked.error();
  if (peer.player.key == context_.config.doorkeeper) door_.forget(*kicked);
  return Ok{};
}

void Admission::put_out(const PublicKey& key, RefusalCause cause, std::string reason, Instant now) {
  Error told = context_.refusal(cause, std::move(reason));
  if (const Peer* peer = peers_.find(key)) {
    peers_.expel(peer->id, std::move(told.message), now);
  }
  if (Room* const room = rooms_.room_of(key)) room->remove(key);
}

void Admission::set_bans(std::vector<HubBan> bans, Instant now) {
  bans_ = HubBans{std::move(bans)};
  for (const PlayerSnapshot& present : rooms_.players(now)) {
    const PublicKey& key = present.player.key;
    if (std::optional<std::string> ban = bans_.notice_for(key, present.address, now)) {
      put_out(key, RefusalCause::banned, *std::move(ban), now);
    }
  }
}

void Admission::enforce_allow_list(Instant now) {
  if (!std::exchange(may_hold_the_unlisted_, false) || context_.config.allowed_keys.empty()) return;
  for (const PlayerSnapshot& present : rooms_.players(now)) {
    const PublicKey& key = present.player.key;
    if (present.playing || context_.config.allows(key)) continue;
    put_out(key, RefusalCause::not_allowed, not_on_the_list(key), now);
  }
}

}  // namespace tutti
