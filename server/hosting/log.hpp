#pragma once

#include <string_view>

// The server's log, on standard error. Any thread may write. A line is made printable first, so no
// player's text can forge another.
namespace tutti {

struct LogSettings {
  bool as_json = false;
  bool warnings_only = false;
};

void configure_log(const LogSettings& settings);

void log_info(std::string_view line);
void log_warning(std::string_view line);

// Waits half a second at most for the lines so far to be written, and says whether they were.
bool flush_log();

}  // namespace tutti
