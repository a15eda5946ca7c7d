#include <fmt/core.h>

#include "protocol/session/server/hub.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/names.hpp"
#include "shared/core/text.hpp"

// Who is let in, and who is put out again.
namespace tutti {
namespace {

std::string not_on_the_list(const PublicKey& key) {
  return "this server admits only the keys on its allow list; yours is " + key.hex();
}

std::string player_name_from(std::string name) {
  constexpr std::string_view kHostsMark = "★";
  for (auto at = name.find(kHostsMark); at != std::string::npos; at = name.find(kHostsMark, at)) {
    name.replace(at, kHostsMark.size(), " ");
  }
  name = visible_name(name);
  return name.empty() ? "Player" : name;
}

}  // namespace

Status Hub::check_password(const Peer& peer, const Lock& lock, std::string_view given,
                           Instant now) {
  if (lock.password.empty()) return Ok{};
  if (given.empty()) return context_.refusal(lock.cause, lock.if_missing);
  // Even the right one is refused now, or the answer would still tell a guesser that it is right.
  if (const std::optional<Duration> wait = wrong_passwords_.wait_for(peer.counted_address(), now)) {
    return context_.refusal(
        lock.cause,
        "too many wrong passwords from your address; try again in " + span_in_words(*wait));
  }
  if (is_same_secret(given, lock.password)) return Ok{};
  wrong_passwords_.count_failure(peer.counted_address(), now);
  return context_.refusal(lock.cause, lock.if_wrong);
}

Status Hub::check_hello(const Peer& peer, const Hello& hello, Instant now) {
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
  if (std::optional<std::string> ban = bans_.notice_for(key, peer.address.bytes, now)) {
    return context_.refusal(RefusalCause::banned, *std::move(ban));
  }
  // A change of password or allow list must not keep a player from their running match.
  if (is_playing(key)) return Ok{};
  if (!config.allows(key)) return context_.refusal(RefusalCause::not_allowed, not_on_the_list(key));
  const Lock lock{config.password, RefusalCause::password, "this server needs a password",
                  "wrong server password"};
  if (Status opened = check_password(peer, lock, hello.password, now); !opened) return opened;
  if (by_key_.contains(key) || room_of(key) != nullptr) return Ok{};
  if (context_.is_draining) return context_.draining_refusal();
  if (by_key_.size() >= config.max_connections) {
    return context_.refusal(RefusalCause::server_full,
                            fmt::format("the server is full: it holds {}", config.max_connections));
  }
  return Ok{};
}

Status Hub::handle(Peer& peer, Hello& hello, Instant now) {
  if (Status allowed = check_hello(peer, hello, now); !allowed) return allowed;
  peer.player.name = player_name_from(hello.name);
  peer.player.bot = hello.bot;
  if (must_knock(peer.player.key)) return knock(peer, hello, now);
  if (peer.player.key == context_.config.doorkeeper) door_.repeat_news();

  context_.output.note(fmt::format("peer {} connects from {} with key {}", peer.id.value,
                                   peer.address.text, peer.player.key.hex()));
  if (const auto earlier = by_key_.find(peer.player.key); earlier != by_key_.end()) {
    expel(earlier->second, "your key has connected again from elsewhere", now);
  }
  by_key_.emplace(peer.player.key, peer.id);
  peer.is_welcome = true;
  send(peer.id, welcome_for(peer.id));
  return Ok{};
}

Welcome Hub::welcome_for(PeerId id) const {
  const HubConfig& config = context_.config;
  Welcome welcome{.you = id,
                  .server_name = config.name,
                  .message_of_the_day = config.message_of_the_day,
                  .max_upload_bytes = static_cast<std::uint32_t>(config.uploads.max_bytes),
                  .keeps_boards = config.keeps_boards};
  for (const auto& level : config.levels) {
    if (welcome.levels.size() < kMaxListedLevels) welcome.levels.push_back(level->summary);
  }
  return welcome;
}

bool Hub::is_playing(const PublicKey& key) {
  Room* const room = room_of(key);
  return room != nullptr && room->is_playing(key);
}

void Hub::put_out(const PublicKey& key, RefusalCause cause, std::string reason, Instant now) {
  Error told = context_.refusal(cause, std::move(reason));
  if (const auto peer = by_key_.find(key); peer != by_key_.end()) {
    expel(peer->second, std::move(told.message), now);
  }
  if (Room* const room = room_of(key)) room->remove(key);
}

void Hub::set_bans(std::vector<HubBan> bans, Instant now) {
  bans_ = HubBans{std::move(bans)};
  for (const PlayerSnapshot& present : players(now)) {
    const PublicKey& key = present.player.key;
    if (std::optional<std::string> ban = bans_.notice_for(key, present.address, now)) {
      put_out(key, RefusalCause::banned, *std::move(ban), now);
    }
  }
}

void Hub::enforce_allow_list(Instant now) {
  if (!std::exchange(may_hold_the_unlisted_, false) || context_.config.allowed_keys.empty()) return;
  for (const PlayerSnapshot& present : players(now)) {
    const PublicKey& key = present.player.key;
    if (present.playing || context_.config.allows(key)) continue;
    put_out(key, RefusalCause::not_allowed, not_on_the_list(key), now);
  }
}

void Hub::kick(const PublicKey& key, std::string_view reason, Instant now) {
  put_out(key, RefusalCause::kicked,
          fmt::format("the operator kicked you{}{}", reason.empty() ? "" : ": ", reason), now);
}

}  // namespace tutti
