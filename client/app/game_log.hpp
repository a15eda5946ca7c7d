#pragma once

#include <filesystem>
#include <string_view>

namespace tutti {

// A small file for a player to attach to a bug report: what the game ran on, which screens it
// showed, and what went wrong. It holds no key, password or chat.

// A longer file is kept as NAME.old, and a run that has written this much writes no more.
inline constexpr std::size_t kMaxLogBytes = std::size_t{256} << 10;

// Until then, and if the file cannot be written, lines are dropped.
void open_game_log(const std::filesystem::path& file);
void log_line(std::string_view line);

}  // namespace tutti
