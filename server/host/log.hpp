#pragma once

#include <string_view>

// The server's log. Any thread may write. A line is made printable first, so no
// player's text can forge another.
namespace tutti {

enum class LogLevel { info, warning };

// Until a sink is set, warnings go to standard error and the rest is dropped, as suits a player.
using LogSink = void (*)(LogLevel level, std::string_view printable_line);
void set_log_sink(LogSink sink);

void log_info(std::string_view line);
void log_warning(std::string_view line);

}  // namespace tutti
