#pragma once

#include "shared/system/command_line.hpp"

// Each adds a command's options, examples and action.
namespace tutti {

void describe_play(Command command);
void describe_render(Command command);

}  // namespace tutti
