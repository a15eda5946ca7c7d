#include "client/screens/state/replay_file.hpp"

#include <fmt/core.h>

#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/levels/builtin.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/sim/arithmetic.hpp"

namespace tutti {
namespace {

std::optional<LoadedLevel> builtin_level_with_id(const LevelId& id) {
  for (const std::string& name : builtin_level_names()) {
    if (std::optional<LoadedLevel> level = builtin_level(name); level->id == id) return level;
  }
  return std::nullopt;
}

Result<LoadedLevel> level_of_replay(const Replay& replay,
                                    std::span<const std::filesystem::path> folders,
                                    const std::optional<LoadedLevel>& given) {
  const LevelId& id = replay.header.level;
  Error hint{given ? "--level has the id " + given->id.hex() : "give it with --level"};
  std::optional<LoadedLevel> best;
  const auto consider = [&](Result<LoadedLevel> copy) {
    if (copy) {
      prefer_fuller_copy(best, *std::move(copy));
    } else if (copy.error().kind != ErrorKind::unreadable) {
      hint = copy.error();
    }
  };
  const auto is_whole = [&] { return best && has_all_media(*best); };
  if (given && given->id == id) consider(*given);
  if (!is_whole() && !replay.packed_level.empty()) consider(bundled_level(replay));
  for (const std::filesystem::path& folder : folders) {
    if (!is_whole()) consider(read_packed_level(folder, id));
  }
  // Making the built-in levels takes a while, so they come last.
  if (!is_whole()) {
    if (std::optional<LoadedLevel> builtin = builtin_level_with_id(id)) return *std::move(builtin);
  }
  if (best) return *std::move(best);
  return Error{fmt::format("the replay's level '{}' ({}) is not at hand; {}",
                           printable(replay.header.level_title), id.hex(), hint.message),
               hint.kind};
}

}  // namespace

Result<Replay> load_replay(const std::filesystem::path& file) {
  const Result<Bytes> content = read_file(file, kMaxReplayBytes);
  if (!content) return content.error();
  return read_replay(*content);
}

Result<ReplayToWatch> open_replay(const std::filesystem::path& file,
                                  std::vector<std::filesystem::path> level_folders,
                                  const std::optional<LoadedLevel>& given) {
  Result<Replay> replay = load_replay(file);
  if (!replay) return replay.error();
  // A server keeps a replay in DATA/replays, and a person may keep one right in DATA.
  for (const char* levels : {"levels", "../levels"})
    level_folders.push_back(file.parent_path() / levels);
  use_standard_arithmetic();  // A level is about to be read and baked, perhaps on a GL thread.
  Result<LoadedLevel> level = level_of_replay(*replay, level_folders, given);
  if (!level) return level.error();
  replay->packed_level = Bytes{};
  return ReplayToWatch{std::make_shared<const Replay>(*std::move(replay)),
                       make_ready(*std::move(level))};
}

}  // namespace tutti
