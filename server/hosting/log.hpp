#pragma once

#include <string_view>

// The server's log, on standard error. Any thread may write. A line is made printable first, so no
// player's text can forge another.
namespace tutti {

void log_info(std::string_view line);
void log_warning(std::string_view line);

// Waits half a second at most for the lines so far to be written, and says whether they were.
bool flush_log();

// For a server inside a game, whose player does not care who joined.
void log_warnings_only();

}  // namespace tutti
