#pragma once

namespace tutti {

struct LogSettings {
  bool as_json = false;
  bool warnings_only = false;
};

// From then on the log goes to standard error, from a thread of its own.
void configure_log(const LogSettings& settings);
// Waits half a second at most for the lines so far to be written, and says whether they were.
bool flush_log();

}  // namespace tutti
