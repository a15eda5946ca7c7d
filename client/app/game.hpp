#pragma once

#include "client/app/picture_size.hpp"
#include "client/screens/screen_flow.hpp"
#include "protocol/link/online_client.hpp"
#include "shared/core/command_line.hpp"

namespace tutti {

struct GameOptions {
  OnlineOptions online;
  JoinRoom room;
  FlowOptions flow;
  PictureSize size;
};

// Opens the window, and plays until the player quits or a signal asks for that.
ExitStatus run_game(Graphics& graphics, LevelCache& levels, const GameOptions& options);

}  // namespace tutti
