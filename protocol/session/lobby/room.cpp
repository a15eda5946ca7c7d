#include "protocol/session/lobby/room.hpp"

#include <fmt/format.h>

#include "protocol/session/room_updates.hpp"

// Who is in a room and what they may do. Its matches are in room_matches.cpp, and its votes in
// room_votes.cpp.
namespace tutti {

Room::Room(std::string name, std::string password, Origin creator, Playlist playlist,
           RoomContext& context)
    : name_(std::move(name)),
      password_(std::move(password)),
      creator_(std::move(creator)),
      context_(context),
      playlist_(std::move(playlist)) {}

Status Room::check_newcomer(const PlayerInfo& player) const {
  if (std::ranges::find(kicked_, player.key) != kicked_.end()) {
    return context_.refusal(RefusalCause::kicked,
                            fmt::format("you were kicked from room '{}'", name_));
  }
  const std::size_t capacity = context_.config.max_room_members;
  if (static_cast<std::size_t>(roster_.places_taken()) >= capacity) {
    return context_.refusal(RefusalCause::room_full,
                            fmt::format("room '{}' is full: it holds {}", name_, capacity));
  }
  return Ok{};
}

Status Room::admit(PeerId peer, const PlayerInfo& player, const IpAddress& address,
                   const JoinRoom& join) {
  Member* member = roster_.find(player.key);
  if (member == nullptr) {
    if (Status allowed = check_newcomer(player); !allowed) return allowed;
    if (roster_.members().size() >= context_.config.max_room_members) {
      forget_the_long_lost(Instant::max());
    }
    member = &roster_.members().emplace_back();
    member->number = ++members_joined_;
  } else {
    // They may have missed these.
    if (latest_end_) context_.output.send(peer, encode_server_message(*latest_end_));
    if (member->latest_rank)
      context_.output.send(peer, encode_server_message(*member->latest_rank));
  }
  *member = {.player = player,
             .peer = peer,
             .address = address,
             .score = member->score,
             .spectator = true,
             .companion = join.companion,
             .kicked_until = member->kicked_until,
             .seated = member->seated,
             .started = member->started,
             .voted_to_end = member->voted_to_end,
             .latest_rank = member->latest_rank,
             .awaited_rank = member->awaited_rank,
             .number = member->number,
             .level_vote = member->level_vote};
  if (!first_address_) first_address_ = address;
  set_spectating(*member, join.spectate);
  restore_from_past(*member);
  roster_.choose_host();
  has_changed_ = true;
  return Ok{};
}

void Room::lose_connection(PeerId peer, Instant now) {
  Member& member = *roster_.find(peer);
  member.lost_at = now;
  member.ready = false;
  roster_.choose_host();
  has_changed_ = true;
}

void Room::remove(const PublicKey& key) {
  if (match_) context_.output.command(match_->number, Dismiss{key});
  const PublicKey leaving = key;  // `key` may lie in the member that goes.
  if (const Member* member = roster_.find(leaving)) leavers_.push_front(member->player);
  if (leavers_.size() > kLeaversRemembered) leavers_.pop_back();
  std::erase_if(roster_.members(),
                [&](const Member& member) { return member.player.key == leaving; });
  roster_.choose_host();
  has_changed_ = true;
}

std::optional<PlayerInfo> Room::recent_member(const Fingerprint& fingerprint) const {
  for (const Member& member : roster_.members()) {
    if (fingerprint_of(member.player.key) == fingerprint) return member.player;
  }
  for (const PlayerInfo& leaver : leavers_) {
    if (fingerprint_of(leaver.key) == fingerprint) return leaver;
  }
  return std::nullopt;
}

void Room::forget_the_long_lost(Instant now) {
  for (std::size_t i = roster_.members().size(); i-- > 0;) {
    const Member& member = roster_.members()[i];
    if (member.lost_at && !member.started && now - kPlaceKept > *member.lost_at) {
      remove(member.player.key);
    }
  }
}

void Room::set_spectating(Member& member, bool spectating) {
  if (spectating) member.ready = false;
  const bool was_spectating = std::exchange(member.spectator, spectating);
  if (spectating || !was_spectating) return;
  member.came_unseen = roster_.count([](const Member& other) {
    return (other.ready || other.seated) && !other.player.bot;
  }) > 0;
  // A watcher who drops in needs a seat, and so is attached afresh.
  if (match_ && !member.seated && may_drop_in(member)) member.attachment.reset();
}

void Room::make_all_unready() {
  for (Member& member : roster_.members()) member.ready = false;
}

Status Room::handle(PeerId peer, Request request, Instant now) {
  Member& member = *roster_.find(peer);
  if (request == Request::spectate || request == Request::play) {
    set_spectating(member, request == Request::spectate);
  } else if (request == Request::ready || request == Request::unready) {
    member.ready = request == Request::ready && !member.spectator;
  } else if (request == Request::start) {
    if (Status allowed = may_configure(peer); !allowed) return allowed;
    if (context_.is_draining) return context_.draining_refusal();
    if (roster_.count([&](const Member& other) { return can_play(other); }) == 0) {
      return Error{"no player has the level yet"};
    }
    host_says_start_ = true;
  } else if (request == Request::vote_to_end) {
    return vote_to_end(member, now);
  } else if (request == Request::restart) {
    return restart();
  }
  has_changed_ = true;
  return Ok{};
}

Status Room::check_host(PeerId peer, std::string_view deed) const {
  if (standing_) return Error{"this is one of the server's public rooms, which have no host"};
  if (peer != roster_.host()) return Error{fmt::format("only the room's host can {}", deed)};
  return Ok{};
}

Status Room::may_configure(PeerId peer) const {
  if (Status allowed = check_host(peer, "do that"); !allowed) return allowed;
  if (match_) return Error{"that must wait until the match is over"};
  return Ok{};
}

Status Room::configure(PeerId peer, RoomSettings settings) {
  if (Status allowed = may_configure(peer); !allowed) return allowed;
  Result<Playlist> playlist = Playlist::resolve(std::move(settings), context_.config, uploaded_);
  if (!playlist) return playlist.error();
  if (!password_.empty() && playlist->settings().publish != playlist_.settings().publish) {
    announce(playlist->settings().publish ? "The host has made this room's matches public"
                                          : "The host has made this room's matches private");
  }
  if (playlist->settings().playlist == playlist_.settings().playlist)
    playlist->take_up_from(playlist_);
  playlist_ = *std::move(playlist);
  clear_level_votes();
  make_all_unready();  // Nobody has agreed to these settings yet.
  for (Member& member : roster_.members()) member.came_unseen = false;
  has_changed_ = true;
  return Ok{};
}

void Room::follow_config(std::optional<RoomSettings> standing) {
  standing_ = std::move(standing);
  roster_.set_has_host(!standing_);
  if (standing_) {
    // It may have been a player's room until now.
    password_.clear();
    creator_.clear();
    kicked_.clear();
    uploaded_.reset();
  }
  is_playlist_stale_ = has_changed_ = true;
}

void Room::refresh_playlist() {
  if (match_ || !std::exchange(is_playlist_stale_, false)) return;
  Playlist fresh = Playlist::of_what_exists(standing_.value_or(playlist_.settings()),
                                            context_.config, uploaded_);
  fresh.take_up_from(playlist_);
  clear_level_votes();
  if (fresh.current()->summary.id != level().summary.id ||
      fresh.settings().options != playlist_.settings().options ||
      fresh.settings().drop_in != playlist_.settings().drop_in) {
    make_all_unready();
  }
  playlist_ = std::move(fresh);
  has_changed_ = true;
}

Status Room::play_upload(PeerId peer, std::shared_ptr<const OfferedLevel> level) {
  if (Status allowed = may_configure(peer); !allowed) return allowed;
  uploaded_ = std::move(level);
  RoomSettings settings = playlist_.settings();
  settings.playlist = {std::string{kUploadedLevel}};
  return configure(peer, std::move(settings));
}

Result<PublicKey> Room::kick(PeerId peer, PeerId victim) {
  if (const Status allowed = check_host(peer, "kick"); !allowed) return allowed.error();
  Member* member = roster_.find(victim);
  if (member == nullptr || victim == peer)
    return Error{"there is no such other player in the room"};
  const PlayerInfo& kicked = member->player;
  if (member->kicked_until) return kicked.key;
  member->kicked_until = member->seated ? Instant::max() : Instant::min();
  kicked_.push_back(kicked.key);
  if (kicked_.size() > kKicksRemembered) kicked_.pop_front();
  has_changed_ = true;

  const PlayerInfo& host = roster_.find(peer)->player;
  context_.output.note(fmt::format("'{}' ({}) kicks '{}' ({}) from room '{}'", host.name,
                                   fingerprint_of(host.key).hex(), kicked.name,
                                   fingerprint_of(kicked.key).hex(), name_));
  announce(kicked.name +
           (member->seated ? " was kicked, and goes after this match" : " was kicked"));
  return kicked.key;
}

std::vector<PeerId> Room::remove_the_kicked(Instant now) {
  std::vector<PeerId> removed;
  for (std::size_t i = roster_.members().size(); i-- > 0;) {
    Member& member = roster_.members()[i];
    if (!member.kicked_until || member.seated) continue;
    member.kicked_until = std::min(*member.kicked_until, now + kKickedLinger);
    if (now < *member.kicked_until) continue;
    removed.push_back(member.peer);
    remove(member.player.key);
  }
  return removed;
}

Status Room::say(PeerId peer, const std::string& text, Instant now) {
  const Member& speaker = *roster_.find(peer);
  if (speaker.kicked_until) return Error{"the host kicked you, so that line was not sent"};
  if (!lines_.take(now)) {
    return context_.refusal(RefusalCause::chat_rate,
                            "the room's chat is too busy; that line was not sent");
  }
  broadcast(ChatLine{fingerprint_of(speaker.player.key), speaker.player.name, text});
  if (context_.config.chat_kept_days > 0) context_.output.heard({name_, speaker.player, text});
  return Ok{};
}

Status Room::rename(PeerId peer, const std::string& name, Instant now) {
  Member& member = *roster_.find(peer);
  if (match_ || member.kicked_until) return Error{"you cannot change your name just now"};
  const std::string earlier = std::exchange(member.player.name, name);
  if (earlier == name) return Ok{};
  context_.output.note(fmt::format("'{}' ({}) is now called '{}'", earlier,
                                   fingerprint_of(member.player.key).hex(), name));
  // The line bears their key, so that those who have muted them are spared it.
  if (lines_.take(now))
    broadcast(ChatLine{fingerprint_of(member.player.key), "",
                       fmt::format("{} is now called {}", earlier, name)});
  has_changed_ = true;
  return Ok{};
}

void Room::has_level(PeerId peer, const LevelId& level) {
  roster_.find(peer)->level = level;
  has_changed_ = true;
}

void Room::advance_to(Instant now) {
  if (now > past_kept_until_) past_ = {};
  forget_the_long_lost(now);
  refresh_playlist();
  if (match_) {
    count_votes_to_end(now);
  } else {
    if (has_changed_ && !is_voting_closed(now)) count_level_votes();
    consider_starting(now);
  }
  if (!has_changed_ || now < publish_not_before_) return;
  // First, because a client takes only the match that its room says is running.
  publish(now);
  if (match_) attach_those_with_the_level();
}

void Room::publish(Instant now) {
  RoomState state{name_, playlist_.settings(), level().summary, roster_.host(),
                  roster_.describe(level().summary.id)};
  state.standing = is_standing();
  state.locked = !password_.empty();
  state.code = code_;
  state.previous_level = previous_level_;
  state.scheduled_level = playlist_.scheduled().summary.name;
  if (match_) state.match = match_->id;
  if (start_at_) {
    const auto wait = std::chrono::duration_cast<std::chrono::milliseconds>(*start_at_ - now);
    state.starts_in_ms = std::max(static_cast<int>(wait.count()), 0);
  }
  const std::vector<Bytes> changes = encode_room_update(state, published_);
  std::vector<Bytes> whole;
  for (Member& member : roster_.members()) {
    if (!member.is_connected()) continue;
    if (!member.knows_room && whole.empty()) whole = encode_room_update(state, std::nullopt);
    for (const Bytes& part : std::exchange(member.knows_room, true) ? changes : whole) {
      context_.output.send(member.peer, part);
    }
  }
  published_ = std::move(state.members);
  has_changed_ = false;
  // Each update costs a message for each member, so a large room gathers changes for longer.
  publish_not_before_ = now + std::chrono::microseconds{500} * roster_.members().size();
}

void Room::broadcast(const ServerMessage& message) {
  const Bytes bytes = encode_server_message(message);
  for (const Member& member : roster_.members()) {
    if (member.is_connected()) context_.output.send(member.peer, bytes);
  }
}

bool Room::is_vacant() const {
  return !standing_ && !match_ && roster_.count(std::mem_fn(&Member::is_connected)) == 0;
}

RoomSummary Room::summary() const {
  return {name_,
          level().summary.title,
          playlist_.settings().options.mode,
          roster_.places_taken(),
          static_cast<int>(context_.config.max_room_members),
          match_.has_value(),
          !password_.empty(),
          is_standing()};
}

RoomSnapshot Room::snapshot(Instant now) const {
  RoomSnapshot snapshot{summary(), level().summary, playlist_.settings().options};
  if (match_) {
    snapshot.match = match_->id;
    snapshot.match_age = now - match_->started_at;
  }
  snapshot.number = number_;
  snapshot.code = code_;
  snapshot.playlist = playlist_.settings().playlist;
  if (std::erase(snapshot.playlist, kUploadedLevel) > 0)
    snapshot.upload_bytes = uploaded_->packed(true).size();
  snapshot.bots = roster_.count([](const Member& member) {
    return member.player.bot && (member.is_connected() || member.started);
  });
  snapshot.unlisted = is_unlisted();
  snapshot.is_idle = is_idle();
  return snapshot;
}

}  // namespace tutti
