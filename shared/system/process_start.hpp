#pragma once

#include <string>
#include <vector>

namespace tutti {

// Readies the standard streams and the timers, and gives the arguments in UTF-8. Call it first.
[[nodiscard]] std::vector<std::string> start_process(int argc, const char* const* argv);

// As when a window's program was started by a double click on Windows.
[[nodiscard]] bool has_no_standard_error();

// A peer that hangs up then makes a write fail, and does not end the process.
void survive_broken_pipes();

}  // namespace tutti
