#pragma once

#include "client/export/picture_size.hpp"
#include "client/screens/context.hpp"
#include "client/studio/studio.hpp"
#include "shared/system/command_line.hpp"

// The program `tutti`: its flags, its window, and the loop that reads input and draws each frame.
namespace tutti {

struct WindowOptions {
  PictureSize size;
  bool reports_screens = false;  // Prints a line whenever another screen or dialog is shown.
  float scale = 1;               // For a screen with small pixels.
};

// Opens the window at `first`, and plays until the player quits or a signal asks for that.
ExitStatus run_game(Graphics& graphics, Context& context, studio::Studio& studio, Destination first,
                    const WindowOptions& options);

}  // namespace tutti
