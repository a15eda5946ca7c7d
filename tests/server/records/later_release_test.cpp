#include "server/records/publish_queue.hpp"
#include "server/records/retention.hpp"
#include "tests/server/records/played_data.hpp"
#include "tests/shared/replay/other_versions.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// What a later release may have left in the data folder, before this one was put back.
const std::array<StatedVersions, 2> kLaterVersions{
    {{.format = kNewestReplayFormat + 1}, {.rules = kRulesVersion + 1}}};

void expect_nothing_lost(PlayedData& data, const Played& played) {
  EXPECT_THAT(must(rebuild(data.store())).refused, ElementsAre(HasSubstr("left as they are")));
  must(catch_up(data.store()));
  must(apply_retention(data.store(), {.max_bytes = 0}, unix_now() + 86'400));
  EXPECT_EQ(data.board(), "A0");
  EXPECT_EQ(must(replay_file(data.store(), played.header.id)), played.file);
  EXPECT_TRUE(must(level_file(data.store(), played.header.level)));
  EXPECT_EQ(must(publish_queue_size(data.store())), 1);
}

TEST(LaterRelease, ItsReplaysStayRankedAndQueued) {
  for (const StatedVersions& versions : kLaterVersions) {
    PlayedData data;
    const Played played = data.record({}, Publish::yes);
    must(write_file(played.file, replay_stating(played.bytes, versions, numbered_key(1))));
    expect_nothing_lost(data, played);
  }
}

TEST(LaterRelease, TheRunsOnItsLevelsStayRanked) {
  PlayedData data;
  const Played played = data.record({}, Publish::yes);
  must(write_file(archived_level_path(data.dir(), played.header.level),
                  level_of_a_later_release(played.packed_level)));
  expect_nothing_lost(data, played);
}

TEST(LaterRelease, ItsUnrecordedReplaysAndTheirLevelsAreKeptWholeOrCutShort) {
  for (const StatedVersions& versions : kLaterVersions) {
    for (const int cut : {0, 1}) {
      PlayedData data;
      const Played played = data.save({});
      const Bytes newer = replay_stating(played.bytes, versions, numbered_key(1));
      must(write_file(played.file, ByteView{newer}.first(newer.size() - cut)));
      must(catch_up(data.store()));
      must(apply_retention(data.store(), {.max_bytes = 0}, unix_now() + 86'400));
      EXPECT_TRUE(exists(played.file));
      EXPECT_TRUE(exists(archived_level_path(data.dir(), played.header.level)));
    }
  }
}

}  // namespace
}  // namespace tutti
