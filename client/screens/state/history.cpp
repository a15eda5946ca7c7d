#include "client/screens/state/history.hpp"

#include <ctime>

#include <fmt/chrono.h>

#include "client/screens/state/level_loader.hpp"
#include "protocol/session/client/client_replay.hpp"
#include "shared/core/files.hpp"
#include "shared/core/lines.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxBestResultsBytes = std::size_t{16} << 20;

// "2026-03-14 21.05.59 Overture.tuttireplay"
std::string replay_file_name(const MatchHeader& header) {
  std::string name = fmt::format("{:%F %H.%M.%S} {}", fmt::localtime(std::time(nullptr)),
                                 printable(header.level_title, 64));
  std::ranges::replace_if(
      name,
      [](char c) { return std::string_view{"/\\:*?\"<>|"}.find(c) != std::string_view::npos; },
      '.');
  return name + std::string{kReplayExtension};
}

}  // namespace

bool counts_for_best(const MatchOptions& options) {
  const MatchOptions usual;
  return options.mode == usual.mode && options.lives > 0 && options.lives <= usual.lives &&
         options.speed >= usual.speed;
}

History::History(std::filesystem::path folder) : folder_(std::move(folder)) {
  const Result<Bytes> content = read_file(folder_ / "best", kMaxBestResultsBytes);
  for (std::string_view text = content ? text_of(*content) : ""; !text.empty();) {
    std::string_view line = take_until('\n', text);
    const std::optional<LevelId> level = LevelId::parse(take_until(' ', line));
    const std::optional<std::int64_t> per_mille = parse_whole(take_until(' ', line));
    const std::optional<std::int64_t> hits = parse_whole(line);
    if (level && per_mille && hits)
      best_[*level] = {static_cast<int>(*per_mille), static_cast<int>(*hits)};
  }
}

void History::note_result(const LiveMatch& match) {
  const std::vector<Standing>& standings = match.end()->result.standings;
  if (!match.slot() || match.slot()->index >= standings.size() ||
      !counts_for_best(match.header().options))
    return;
  const Standing& own = standings[match.slot()->index];
  const BestResult result{static_cast<int>(own.progress * 1000), own.hits};
  BestResult& best = best_.try_emplace(match.header().level, result).first->second;
  if (std::pair{result.per_mille, -result.hits} <= std::pair{best.per_mille, -best.hits}) return;
  best = result;
  record_ = match.header().id;
}

void History::add(const LiveMatch& match) {
  note_result(match);
  std::string best;
  for (const auto& [level, result] : best_)
    best += fmt::format("{} {} {}\n", level.hex(), result.per_mille, result.hits);
  if (saving_.valid()) saving_.wait();
  saving_ = std::async(std::launch::async,
                       [folder = folder_, name = replay_file_name(match.header()),
                        replay = replay_of(match), level = match.level().loaded, best]() -> Status {
                         if (Status saved = write_file(folder / "replays" / name, replay); !saved)
                           return saved;
                         if (Status saved = write_file(folder / "best", bytes_of(best)); !saved)
                           return saved;
                         return keep_packed_level(folder / "levels", level);
                       });
}

std::optional<Error> History::take_failure() {
  if (!saving_.valid() || saving_.wait_for(Duration{}) != std::future_status::ready)
    return std::nullopt;
  const Status saved = saving_.get();
  if (saved) return std::nullopt;
  return Error{"the match could not be saved: " + saved.error().message};
}

std::optional<BestResult> History::best(const LevelId& level) const {
  const auto found = best_.find(level);
  return found != best_.end() ? std::optional{found->second} : std::nullopt;
}

std::vector<std::filesystem::path> History::replays() const {
  std::vector<std::filesystem::path> files;
  for (const FolderEntry& entry : list_folder(folder_ / "replays")) {
    if (entry.path.extension() == kReplayExtension) files.push_back(entry.path);
  }
  std::ranges::reverse(files);
  return files;
}

}  // namespace tutti
