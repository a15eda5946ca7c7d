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

void ClientSession::ask_for_room() {
  if (!wanted_room_ || !is_welcome_) return;
  if (std::exchange(is_room_brought_, false)) {
    std::vector<std::string>& playlist = wanted_room_->settings.playlist;
    const bool had_upload = std::ranges::count(playlist, kUploadedLevel) > 0;
    std::erase_if(playlist, [&](const std::string& name) {
      return std::ranges::count(server_->levels, name, &LevelSummary::name) == 0;
    });
    if (!had_upload && !playlist.empty()) brought_level_.reset();
  }
  send(*wanted_room_);
}

void ClientSession::upload_brought_level() {
  const std::optional<LoadedLevel> level = std::exchange(brought_level_, {});
  if (level && is_host()) upload(*level);
}

// As after a lost connection, the room and the latest result stay in view until new ones come.
void ClientSession::handle(MoveOn& move, Instant now) {
  if (!is_welcome_) return;
  if (wanted_room_ && move.room) {
    move.room->spectate = wanted_room_->spectate;
    wanted_room_ = std::move(move.room);
    is_room_brought_ = true;
    if (is_host() && level_) brought_level_ = level_->loaded;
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
