#include "client/screens/replay_file.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/sim/arithmetic.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

Error level_not_at_hand(const MatchHeader& header, const std::optional<LoadedLevel>& given,
                        Error why) {
  if (why.kind == ErrorKind::unreadable) {
    why = {given ? "--level has the id " + given->id.hex() : "give it with --level"};
  }
  return {fmt::format("the replay's level '{}' ({}) is not at hand; {}",
                      printable(header.level_title), header.level.hex(), why.message),
          why.kind};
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
  Result<LoadedLevel> level =
      find_level(replay->header.level,
                 {given, replay->packed_level, std::move(level_folders), /*wants_media=*/true});
  if (!level) return level_not_at_hand(replay->header, given, level.error());
  replay->packed_level = Bytes{};
  return ReplayToWatch{std::make_shared<const Replay>(*std::move(replay)),
                       make_ready(*std::move(level))};
}

}  // namespace tutti
