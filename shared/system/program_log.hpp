#pragma once

#include <filesystem>
#include <string_view>

// A small file to attach to a bug report, for a program whose standard error nobody sees. Any
// thread may write to it.
namespace tutti {

// One run adds no more than this. A file that is larger at the start moves to FILE.old.
inline constexpr std::size_t kMaxProgramLogBytes = 256 << 10;

void open_log(const std::filesystem::path& file);

// It does nothing until a log is open.
void log_line(std::string_view line);

// Writes it to standard error, and to the log.
void print_warning(std::string_view sentence);

}  // namespace tutti
