#include "shared/replay/verify.hpp"

#include <atomic>
#include <future>
#include <thread>

#include <fmt/core.h>

#include "server/apps/tuttictl/level_argument.hpp"
#include "server/apps/tuttictl/level_shelf.hpp"
#include "server/apps/tuttictl/match_report.hpp"
#include "server/apps/tuttictl/progress_bar.hpp"
#include "server/apps/tuttictl/subcommand.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxVerifyJobs = 256;

struct VerifyOptions {
  std::vector<std::string> paths;
  std::string level;
  std::string data;
  std::vector<std::string> trust;
  std::optional<int> jobs;
  bool json = false;
};

Result<std::vector<PublicKey>> parse_trusted_keys(const std::vector<std::string>& texts) {
  std::vector<PublicKey> keys;
  for (const std::string& text : texts) {
    const std::optional<PublicKey> key = PublicKey::parse(text);
    if (!key) {
      return Error{fmt::format("--trust takes a key of 64 hex digits, not '{}'", printable(text)),
                   ErrorKind::usage};
    }
    keys.push_back(*key);
  }
  return keys;
}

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

// A server keeps a replay in DATA/replays, and a person may keep one right in DATA.
std::vector<fs::path> data_dirs_for(const fs::path& file, const std::string& data) {
  if (!data.empty()) return {data};
  return {file.parent_path() / "", file.parent_path() / ".."};
}

Result<Verification> verify_file(const fs::path& file, const std::string& data, LevelShelf& shelf,
                                 std::span<const PublicKey> trusted) {
  const Result<Bytes> bytes = read_file(file, kMaxReplayBytes);
  if (!bytes && bytes.error().kind == ErrorKind::unreadable) return bytes.error();
  if (!bytes) return Verification{Verdict::malformed, bytes.error().message};
  const auto find_level = [&](const LevelId& id) {
    return shelf.find(id, data_dirs_for(file, data));
  };
  return verify_replay(*bytes, find_level, trusted);
}

// Works on several threads, but prints in the order of `files`.
ExitStatus verify_files(const std::vector<fs::path>& files, const VerifyOptions& options,
                        LevelShelf& shelf, std::span<const PublicKey> trusted) {
  std::vector<std::packaged_task<Result<Verification>()>> tasks;
  std::vector<std::future<Result<Verification>>> outcomes;
  for (const fs::path& file : files) {
    tasks.emplace_back([&] { return verify_file(file, options.data, shelf, trusted); });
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

  const Verdict wanted = trusted.empty() ? Verdict::consistent : Verdict::witnessed;
  ExitStatus status = ExitStatus::fine;
  ProgressBar bar{"verifying"};
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (index > 0) bar.show(static_cast<double>(index) / static_cast<double>(files.size()));
    const Result<Verification> found = outcomes[index].get();
    bar.clear();
    if (!found) {
      status = std::max(status, report(found.error()));
      continue;
    }
    print_verification(files[index].string(), *found, options.json);
    if (found->verdict != wanted) status = std::max(status, ExitStatus::failed);
  }
  return status;
}

ExitStatus run_verify(const VerifyOptions& options) {
  const Result<std::vector<PublicKey>> trusted = parse_trusted_keys(options.trust);
  if (!trusted) return report(trusted.error());
  if (std::error_code ignored; !options.data.empty() && !fs::is_directory(options.data, ignored)) {
    return report(
        {fmt::format("{} is not a folder", printable(options.data)), ErrorKind::unreadable});
  }
  const Result<std::vector<fs::path>> files = list_replays(options.paths);
  if (!files) return report(files.error());
  std::optional<LoadedLevel> given;
  if (!options.level.empty()) {
    Result<LoadedLevel> loaded = open_level_argument(options.level);
    if (!loaded) return report(loaded.error());
    given = *std::move(loaded);
  }
  LevelShelf shelf{std::move(given)};
  return verify_files(*files, options, shelf, *trusted);
}

void describe_verify(Command command) {
  const auto options = std::make_shared<VerifyOptions>();
  command.option("replays", "FILE|DIR", options->paths, "Replays, or folders of them");
  command.option("--level", "LEVEL", options->level, "A level that the replays may name");
  command.option("--data", "DIR", options->data,
                 "A server's data folder. Default: the one that the replay lies in");
  command.option("--trust", "KEY", options->trust,
                 "A trusted server's public key; may be repeated");
  command.option("--jobs", {1, kMaxVerifyJobs}, options->jobs,
                 "Threads. Default: one for each core");
  command.flag("--json", options->json, "Print one line of JSON for each replay");
  command.examples({"tuttictl verify run.tuttireplay --level my-level/",
                    "tuttictl verify data/replays/ --trust KEY --json"});
  command.action([options] { return run_verify(*options); });
}

const Subcommand kVerifyCommand{"verify", "Plays replays again and says what each one proves.",
                                describe_verify};

}  // namespace
}  // namespace tutti
