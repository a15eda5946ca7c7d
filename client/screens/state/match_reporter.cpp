#include "client/screens/state/match_reporter.hpp"

#include <fmt/format.h>

#include "shared/replay/desync_report.hpp"
#include "shared/system/new_files.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {

std::string desync_sentence(const Desync& desync, bool has_run_again,
                            std::string_view whereabouts) {
  std::string_view outcome = "The log is being run again.";
  if (has_run_again) outcome = "Running the log again put that right.";
  if (desync.persistent)
    outcome = "It persisted after running the log again; the server's result counts.";
  return fmt::format(
      "out of sync at tick {}: {} differs from the server's. {} {}", desync.mismatch.tick.index,
      desync.mismatch.scene_differs() ? "the scene" : "an avatar", outcome, whereabouts);
}

std::string MatchReporter::save_desync(const LiveMatch& match) const {
  const std::filesystem::path file =
      desync_folder_ / (match_.hex().substr(0, 8) + std::string{kDesyncReportExtension});
  const Result<std::filesystem::path> saved = create_numbered_file(file, match.desync()->report);
  return saved ? "The report is " + saved->string()
               : "No report could be saved: " + saved.error().message;
}

void MatchReporter::report_end(const LiveMatch& match, std::span<ClientSession* const> couch) {
  history_.add(match);
  int desyncs = 0;
  int corrections = 0;
  for (const ClientSession* session : couch) {
    if (session == nullptr || session->match() == nullptr) continue;
    desyncs += session->match()->desyncs();
    corrections += session->match()->corrections();
  }
  // What this client computed, not what the server said, so that comparing them means something.
  const Match& own = match.confirmed().match();
  fmt::print("result ticks={} final_hash={} hashes_checked={} desyncs={} corrections={}\n",
             own.tick.index, own.state_hash.hex(), match.hashes_checked(), desyncs, corrections);
  std::fflush(stdout);
}

std::optional<std::string> MatchReporter::follow(const LiveMatch& match,
                                                 std::span<ClientSession* const> couch) {
  if (std::exchange(match_, match.header().id) != match.header().id) {
    has_reported_end_ = false;
    whereabouts_.clear();
    desync_.clear();
  }
  if (match.end() != nullptr && !std::exchange(has_reported_end_, true)) report_end(match, couch);

  const std::optional<Desync>& desync = match.desync();
  if (!desync) return std::nullopt;
  if (whereabouts_.empty()) whereabouts_ = save_desync(match);
  const Playback& again = match.confirmed();
  const bool has_run_again = again.match().tick > desync->mismatch.tick && !again.first_mismatch();
  std::string sentence = desync_sentence(*desync, has_run_again, whereabouts_);
  if (std::exchange(desync_, sentence) == sentence) return std::nullopt;
  print_warning(sentence);
  return sentence;
}

}  // namespace tutti
