#include "shared/system/program_log.hpp"

#include <mutex>

#include <fmt/chrono.h>

#include "shared/core/text.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

struct ProgramLog {
  std::mutex mutex;
  std::filesystem::path file;
  std::size_t written = 0;
};

ProgramLog& program_log() {
  static ProgramLog log;
  return log;
}

}  // namespace

void open_log(const std::filesystem::path& file) {
  std::error_code fault;
  if (std::filesystem::file_size(file, fault) > kMaxProgramLogBytes && !fault)
    std::filesystem::rename(file, std::filesystem::path{file} += ".old", fault);
  const std::scoped_lock lock{program_log().mutex};
  program_log().file = file;
}

void log_line(std::string_view line) {
  ProgramLog& log = program_log();
  const std::scoped_lock lock{log.mutex};
  if (log.file.empty() || log.written >= kMaxProgramLogBytes) return;
  const std::string text =
      fmt::format("{:%F %T} {}\n", fmt::gmtime(std::time(nullptr)), printable(line));
  log.written += text.size();
  std::ignore = append_to_file(log.file, bytes_of(text), Durability::buffered);
}

void print_warning(std::string_view sentence) {
  const std::string line = fmt::format("warning: {}", sentence);
  std::fputs((line + "\n").c_str(), stderr);  // Unlike fmt::print, it never throws.
  log_line(line);
}

}  // namespace tutti
