#pragma once

#include "client/app/picture_size.hpp"
#include "client/screens/context.hpp"
#include "client/studio/studio.hpp"
#include "protocol/terminal/command_line.hpp"

namespace tutti {

// Opens the window at `first`, and plays until the player quits or a signal asks for that.
ExitStatus run_game(Graphics& graphics, Context& context, studio::Studio& studio, Wish first,
                    PictureSize size);

}  // namespace tutti
