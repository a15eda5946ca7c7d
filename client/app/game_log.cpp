#include "client/app/game_log.hpp"

#include <fmt/chrono.h>

#include "shared/core/text.hpp"
#include "shared/core/version.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

struct GameLog {
  std::filesystem::path file;
  std::size_t written = 0;
};

GameLog& game_log() {
  static GameLog log;
  return log;
}

}  // namespace

void open_game_log(const std::filesystem::path& file) {
  std::error_code fault;
  if (std::filesystem::file_size(file, fault) > kMaxLogBytes && !fault)
    std::filesystem::rename(file, std::filesystem::path{file} += ".old", fault);
  game_log() = {file};
  log_line(fmt::format("Tutti {} starts on {}", program_version(), TUTTI_SYSTEM));
}

void log_line(std::string_view line) {
  GameLog& log = game_log();
  if (log.file.empty() || log.written >= kMaxLogBytes) return;
  const std::string text =
      fmt::format("{:%F %T} {}\n", fmt::gmtime(std::time(nullptr)), printable(line));
  log.written += text.size();
  std::ignore = append_to_file(log.file, bytes_of(text), Durability::buffered);
}

}  // namespace tutti
