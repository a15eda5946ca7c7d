#pragma once

#include "shared/system/command_line.hpp"

namespace tutti {

// Adds --data, and gives `data_dir` its default: $TUTTI_DATA, else ./tutti-data if that exists,
// else /var/lib/tutti.
void data_option(Command command, std::string& data_dir);
// What that option defaults to.
[[nodiscard]] std::string usual_data_dir();

}  // namespace tutti
