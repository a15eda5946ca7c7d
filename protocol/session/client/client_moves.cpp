// How a client takes its room from one server to another.
#include "protocol/session/client_session.hpp"

namespace tutti {

void ClientSession::bring(JoinRoom room, std::optional<LoadedLevel> level) {
  forget_room();
  wanted_room_ = std::move(room);
  is_room_brought_ = true;
  brought_level_ = std::move(level);
  ask_for_room();
}

std::optional<LoadedLevel> ClientSession::level_to_bring() const {
  const bool has_upload =
      upload_ || (room_ && std::ranges::count(room_->settings.playlist, kUploadedLevel) > 0);
  if (has_upload) return uploaded_level_;
  return level_ ? std::optional{level_->loaded} : std::nullopt;
}

void ClientSession::ask_for_room() {
  if (!wanted_room_ || !is_welcome_) return;
  if (std::exchange(is_room_brought_, false)) {
    std::vector<std::string>& playlist = wanted_room_->settings.playlist;
    std::erase_if(playlist, [&](const std::string& name) {
      return name != kUploadedLevel &&
             std::ranges::count(server_->levels, name, &LevelSummary::name) == 0;
    });
    brought_playlist_ = playlist;
    const bool had_upload = std::erase(playlist, kUploadedLevel) > 0;
    if (!had_upload && !playlist.empty()) brought_level_.reset();
    if (!brought_level_ || playlist.empty()) brought_playlist_.clear();
  }
  wanted_room_->companion = options_.is_companion;
  send(*wanted_room_);
}

// A server makes an upload the whole playlist, so the rest of that is put back afterwards.
void ClientSession::upload_brought_level() {
  const std::optional<LoadedLevel> level = std::exchange(brought_level_, {});
  if (!is_host()) return brought_playlist_.clear();
  if (level) return upload(*level);
  if (brought_playlist_.empty() || room_->level.name != kUploadedLevel) return;
  RoomSettings settings = room_->settings;
  settings.playlist = std::exchange(brought_playlist_, {});
  configure(std::move(settings));
}

// As after a lost connection, the room and the latest result stay in view until new ones come.
void ClientSession::handle(MoveOn& move, Instant now) {
  if (!is_welcome_) return;
  if (wanted_room_ && move.room) {
    move.room->spectate = wanted_room_->spectate;
    wanted_room_ = std::move(move.room);
    is_room_brought_ = true;
    if (is_host()) brought_level_ = level_to_bring();
  }
  if (match_) match_->server_has_moved_on(now);
  room_list_.reset();
  options_.hello.password.clear();  // It was meant for the server that we leave.
  ChatLine line{.text = "The server is closing, so you were moved to " + move.server.name};
  handle(line, now);
  move_ = std::move(move.server);
  connection_lost();
}

}  // namespace tutti
