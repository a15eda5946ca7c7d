#include "client/profile/history.hpp"

#include <ctime>

#include <fmt/chrono.h>

#include "shared/core/text.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/replay/log_to_replay.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/new_files.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {
namespace {

// The notice in the window is not enough, since the window may be closing.
Error print_history_failure(std::string_view what, const Error& cause) {
  Error failure{fmt::format("{}: {}", what, cause.message)};
  print_warning(failure.message);
  return failure;
}

// Each part is saved even if another cannot be.
Status save_match(const std::filesystem::path& folder, const std::string& name, ByteView replay,
                  const LoadedLevel& level, const BestResults& best) {
  Status outcome = Ok{};
  if (const auto saved = create_numbered_file(folder / "replays" / name, replay); !saved)
    outcome = print_history_failure("the match could not be saved", saved.error());
  if (const Status saved = save_best_results(folder / "best", best); !saved)
    outcome = print_history_failure("your best results could not be saved", saved.error());
  if (const Status saved = keep_packed_level(folder / "levels", level); !saved)
    outcome = print_history_failure("the match's level could not be saved", saved.error());
  return outcome;
}

}  // namespace

std::string dated_file_name(const MatchHeader& header) {
  const std::time_t now = std::time(nullptr);
  std::string name =
      fmt::format("{:%F %H.%M.%S} {}", *std::localtime(&now), printable(header.level_title, 64));
  std::ranges::replace_if(
      name,
      [](char c) { return std::string_view{"/\\:*?\"<>|"}.find(c) != std::string_view::npos; },
      '.');
  return name;
}

bool counts_for_best(const MatchOptions& options) {
  const MatchOptions usual;
  // With fewer lives, someone whom a team brings back would finish with few hits.
  const int fewest_lives = is_team_mode(options.mode) ? usual.lives : 1;
  return options.lives >= fewest_lives && options.lives <= usual.lives &&
         options.speed >= usual.speed && !options.practice_from;
}

History::History(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (const Status read = read_best(); !read)
    reading_failure_ = print_history_failure("your best results are not shown", read.error());
}

Status History::read_best() {
  const Result<BestResults> stored = load_best_results(folder_ / "best");
  if (!stored) return stored.error();
  for (const auto& [level, result] : *stored) keep_if_better(best_, level, result);
  return Ok{};
}

void History::note_result(const LiveMatch& match) {
  const std::vector<Standing>& standings = match.end()->result.standings;
  if (!match.slot() || match.slot()->index >= standings.size() ||
      !counts_for_best(match.header().options))
    return;
  const Standing& own = standings[match.slot()->index];
  if (own.rank == 0) return;  // The player dropped in.
  const BestResult result = result_from(own);
  const bool had_a_result = best_.contains(match.header().level);
  if (keep_if_better(best_, match.header().level, result) && had_a_result)
    record_ = match.header().id;
}

void History::add(const LiveMatch& match) {
  if (saving_.valid()) saving_.wait();
  // Another window may have set a record. If the file cannot be read, saving says so.
  static_cast<void>(read_best());
  note_result(match);
  saving_ = std::async(
      std::launch::async,
      [folder = folder_, name = dated_file_name(match.header()) + std::string{kReplayExtension},
       header = match.header(), log = Bytes{match.log().begin(), match.log().end()},
       result = match.result(), level = match.level().loaded, best = best_] {
        return save_match(folder, name, replay_of_log(header, log, result), level, best);
      });
}

std::optional<Error> History::take_failure() {
  if (reading_failure_) return std::exchange(reading_failure_, {});
  if (!saving_.valid() || saving_.wait_for(Duration{}) != std::future_status::ready)
    return std::nullopt;
  const Status saved = saving_.get();
  if (saved) return std::nullopt;
  return saved.error();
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
