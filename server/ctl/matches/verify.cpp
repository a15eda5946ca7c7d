#include <atomic>
#include <future>
#include <thread>

#include <fmt/format.h>

#include "server/ctl/matches/match_report.hpp"
#include "server/ctl/matches/replay_checker.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/review/copy_finder.hpp"
#include "shared/system/progress_bar.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxVerifyJobs = 256;

struct VerifyOptions {
  std::vector<std::string> paths;
  CheckerOptions checker;
  std::optional<int> jobs;
  bool no_flags = false;
  bool json = false;
};

// A folder stands for the replays anywhere under it, in order of path.
Result<std::vector<fs::path>> list_replays(const std::vector<std::string>& paths) {
  std::vector<fs::path> files;
  for (const std::string& path : paths) {
    std::error_code fault;
    if (!fs::is_directory(path, fault)) {
      files.emplace_back(path);
      continue;
    }
    const auto before = std::ssize(files);
    for (fs::recursive_directory_iterator at{path, fault}; !fault && at != end(at);
         at.increment(fault)) {
      if (at->path().extension() == kReplayExtension) files.push_back(at->path());
    }
    if (fault || std::ssize(files) == before) {
      const std::string why =
          fault ? fault.message() : fmt::format("it holds no {} file", kReplayExtension);
      return Error{fmt::format("cannot verify {}: {}", printable(path), why),
                   ErrorKind::unreadable};
    }
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

// Prints each replay's line, and in the end what they add up to.
class VerifyReport {
 public:
  VerifyReport(const ReplayChecker& checker, bool as_json) : checker_(checker), as_json_(as_json) {}

  void add(const fs::path& file, Result<Verification> found) {
    if (!found) {
      status_ = std::max(status_, report(found.error()));
      return;
    }
    found->flag_copies(copies_, printable(file.string()));
    print_verification(file.string(), *found, as_json_);
    status_ = std::max(status_, checker_.status_of(*found));
    ++verdicts_[found->verdict];
    ++replays_;
    if (!found->flags.empty()) ++flagged_;
  }

  [[nodiscard]] ExitStatus finish() const {
    std::fflush(stdout);
    if (copies_.has_forgotten_runs()) {
      fmt::print(stderr, "warning: each run was compared with only the {} before it on its level\n",
                 kMaxComparedRuns);
    }
    if (replays_ > 1 && !as_json_) {
      std::string counts;
      for (const auto& [verdict, count] : verdicts_) {
        counts += fmt::format("{} {}, ", count, verdict_name(verdict));
      }
      fmt::print(stderr, "{} replays: {}{} flagged\n", replays_, counts, flagged_);
    }
    return status_;
  }

 private:
  const ReplayChecker& checker_;
  bool as_json_;
  CopyFinder copies_;
  std::map<Verdict, int> verdicts_;
  int replays_ = 0;
  int flagged_ = 0;
  ExitStatus status_ = ExitStatus::fine;
};

// Works on several threads, but prints in the order of `files`.
ExitStatus verify_files(const std::vector<fs::path>& files, const VerifyOptions& options,
                        const ReplayChecker& checker) {
  const Scrutiny scrutiny{.review = !options.no_flags};
  std::vector<std::packaged_task<Result<Verification>()>> tasks;
  std::vector<std::future<Result<Verification>>> outcomes;
  for (const fs::path& file : files) {
    tasks.emplace_back([&] { return checker.verify(file, scrutiny); });
    outcomes.push_back(tasks.back().get_future());
  }
  std::atomic<std::size_t> next{0};
  const std::size_t jobs = options.jobs.value_or(
      std::max<int>(static_cast<int>(std::thread::hardware_concurrency()), 1));
  std::vector<std::jthread> workers(std::min(jobs, files.size()));
  for (std::jthread& worker : workers) {
    worker = std::jthread{[&] {
      for (std::size_t index = next++; index < tasks.size(); index = next++) tasks[index]();
    }};
  }

  VerifyReport findings{checker, options.json};
  ProgressBar bar{"verifying"};
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (index > 0) bar.show(static_cast<double>(index) / static_cast<double>(files.size()));
    outcomes[index].wait();
    bar.clear();
    findings.add(files[index], outcomes[index].get());
  }
  return findings.finish();
}

ExitStatus run_verify(const VerifyOptions& options) {
  const Result<std::vector<fs::path>> files = list_replays(options.paths);
  if (!files) return report(files.error());
  const Result<ReplayChecker> checker = ReplayChecker::open(options.checker);
  if (!checker) return report(checker.error());
  return verify_files(*files, options, *checker);
}

void describe_verify(Command command) {
  const auto options = std::make_shared<VerifyOptions>();
  command.option("replays", "FILE|DIR", options->paths, "Replays, or folders of them");
  options->checker.describe_level_flags(command);
  options->checker.describe_trust_flag(command);
  command.option("--jobs", {1, kMaxVerifyJobs}, options->jobs,
                 "How many threads verify. Default: one for each core");
  command.flag("--no-flags", options->no_flags, "Give verdicts only, which is quicker");
  command.flag("--json", options->json, "Print one line of JSON for each replay");
  command.examples({"tuttictl verify run.tuttireplay --level my-level/",
                    "tuttictl verify data/replays/ --trust KEY --json"});
  command.action([options] { return run_verify(*options); });
}

const Subcommand kVerifyCommand{"verify", "Plays replays again and says what each one proves.",
                                describe_verify};

}  // namespace
}  // namespace tutti
