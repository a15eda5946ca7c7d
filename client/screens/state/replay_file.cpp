#include "client/screens/replay_file.hpp"

#include <fmt/format.h>

#include "client/profile/history.hpp"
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
  Result<Bytes> content = read_file(file, kMaxReplayBytes);
  if (!content) return content.error();
  Result<Replay> replay = read_replay(*content);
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
  return ReplayToWatch{.replay = std::make_shared<const Replay>(*std::move(replay)),
                       .level = make_ready(*std::move(level)),
                       .file = std::make_shared<const Bytes>(*std::move(content))};
}

Result<ReplayToWatch> replay_to_watch(Bytes file, ReadyLevel level) {
  Result<Replay> replay = read_replay(file);
  if (!replay) return replay.error();
  if (replay->header.level != level.loaded.id) return Error{"the replay is of another level"};
  return ReplayToWatch{.replay = std::make_shared<const Replay>(*std::move(replay)),
                       .level = std::move(level),
                       .file = std::make_shared<const Bytes>(std::move(file))};
}

Result<ReplayToWatch> find_best_run(const std::vector<std::filesystem::path>& files,
                                    const ReadyLevel& level, const PublicKey& player) {
  Result<ReplayToWatch> best = Error{"you have no run on this level to race yet"};
  BestResults results;
  for (const std::filesystem::path& file : files) {
    Result<Bytes> content = read_file(file, kMaxReplayBytes);
    const Result<MatchHeader> header = content ? read_replay_header(*content) : content.error();
    if (!header || header->level != level.loaded.id || !counts_for_best(header->options)) continue;
    const std::size_t slot =
        std::ranges::find(header->players, player, &PlayerInfo::key) - header->players.begin();
    Result<ReplayToWatch> run = replay_to_watch(*std::move(content), level);
    if (slot == header->players.size() || !run || !run->replay->result ||
        slot >= run->replay->result->standings.size())
      continue;
    if (!keep_if_better(results, level.loaded.id,
                        result_from(run->replay->result->standings[slot])))
      continue;
    run->followed = Slot{static_cast<std::uint16_t>(slot)};
    best = std::move(run);
  }
  return best;
}

}  // namespace tutti
