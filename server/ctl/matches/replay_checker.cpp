#include "server/ctl/matches/replay_checker.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/system/files.hpp"

namespace tutti {

void CheckerOptions::describe_level_flags(Command command) {
  command.option("--level", "LEVEL", level,
                 "A replay's level, if it is not built in, bundled or in the data folder");
  command.option("--data", "DIR", data,
                 "A server's data folder. Default: the one that the replay lies in");
}

void CheckerOptions::describe_trust_flag(Command command) {
  command.option("--trust", "KEY", trust, "A trusted server's public key; may be repeated");
}

Result<ReplayChecker> ReplayChecker::open(const CheckerOptions& options) {
  ReplayChecker checker;
  for (const std::string& text : options.trust) {
    const std::optional<PublicKey> key = PublicKey::parse(text);
    if (!key) {
      return Error{fmt::format("--trust takes a key of 64 hex digits, not '{}'", printable(text)),
                   ErrorKind::usage};
    }
    checker.trusted_.push_back(*key);
  }
  checker.data_ = options.data;
  if (std::error_code ignored;
      !options.data.empty() && !std::filesystem::is_directory(options.data, ignored)) {
    return Error{fmt::format("{} is not a folder", printable(options.data)), ErrorKind::unreadable};
  }
  std::optional<LoadedLevel> given;
  if (!options.level.empty()) {
    Result<LoadedLevel> loaded = open_level_argument(options.level);
    if (!loaded) return loaded.error();
    given = *std::move(loaded);
  }
  checker.shelf_ = std::make_unique<LevelShelf>(std::move(given));
  return checker;
}

Result<Verification> ReplayChecker::verify(const std::filesystem::path& file,
                                           const Scrutiny& scrutiny) const {
  const Result<Bytes> bytes = read_file(file, kMaxReplayBytes);
  if (!bytes && bytes.error().kind == ErrorKind::unreadable) return bytes.error();
  if (!bytes) return Verification{Verdict::malformed, bytes.error().message};
  const auto find_level = [&](const LevelId& id) { return shelf_->find(id, data_dirs_for(file)); };
  return verify_replay(*bytes, find_level, trusted_, scrutiny);
}

ExitStatus ReplayChecker::status_of(const Verification& found) const {
  const Verdict wanted = trusted_.empty() ? Verdict::consistent : Verdict::witnessed;
  return found.verdict == wanted ? ExitStatus::fine : ExitStatus::failed;
}

Result<LoadedLevel> ReplayChecker::load_level_for(const std::filesystem::path& file,
                                                  const LevelId& id) const {
  return shelf_->load(id, data_dirs_for(file));
}

// A server keeps a replay in DATA/replays, and a person may keep one right in DATA.
std::vector<std::filesystem::path> ReplayChecker::data_dirs_for(
    const std::filesystem::path& file) const {
  if (!data_.empty()) return {data_};
  return {file.parent_path() / "", file.parent_path() / ".."};
}

}  // namespace tutti
