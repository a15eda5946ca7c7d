#include "client/screens/replay_file.hpp"

#include <gmock/gmock.h>

#include "shared/builtin/builtin.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/offline_match.hpp"
#include "shared/system/files.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class OpeningAReplay : public testing::Test {
 protected:
  static LoadedLevel longer_overture() {
    Level level = *builtin_level("overture")->level;
    level.length = level.length + frames(1);
    return *adopt_level(std::move(level), *builtin_level("overture")->media);
  }

  static Bytes replay_on(const LoadedLevel& played) {
    std::vector<std::unique_ptr<Bot>> bots;
    bots.push_back(make_bot(BotStyle::idle, 1));
    OfflineMatch match{{.level = played.id, .options = {.seed = {5}}, .players = {{"Ada"}}},
                       make_ready(played).baked,
                       std::move(bots),
                       TickCount{5}};
    while (!match.match().finished) match.step();
    return match.take_replay();
  }

  void save(ByteView replay) const { ASSERT_TRUE(write_file(file, replay)); }
  void save_bundled_with(const LoadedLevel& bundled, const MediaFiles& media) const {
    save(*bundle_replay(replay_on(level), pack_level(*bundled.level, media)));
  }
  void keep(const char* where, const LoadedLevel& kept, const MediaFiles& media) const {
    ASSERT_TRUE(write_file(packed_level_path(folder.path() / where, kept.id),
                           pack_level(*kept.level, media)));
  }

  [[nodiscard]] Result<ReplayToWatch> open(const std::optional<LoadedLevel>& given = {}) const {
    return open_replay(file, {folder.path() / "cache"}, given);
  }
  [[nodiscard]] bool has_song() const { return !open()->level.loaded.media->empty(); }

  ScratchFolder folder;
  std::filesystem::path file = folder.path() / "data/replays/run.tuttireplay";
  LoadedLevel level = longer_overture();
  LoadedLevel other = *builtin_level("overture");
};

TEST_F(OpeningAReplay, NeedsNothingButABundle) {
  save_bundled_with(level, *level.media);
  EXPECT_EQ(open()->level.loaded.id, level.id);
  EXPECT_TRUE(has_song());
}

TEST_F(OpeningAReplay, PrefersACopyOfTheLevelThatHasItsSong) {
  save_bundled_with(level, {});
  keep("data/levels", level, {});
  EXPECT_FALSE(has_song());
  keep("cache", level, *level.media);
  EXPECT_TRUE(has_song());
  EXPECT_TRUE(has_all_media(open(*adopt_level(*level.level))->level.loaded))
      << "the copy that is given has none";

  save(replay_on(other));
  keep("data/levels", other, {});
  EXPECT_TRUE(has_song()) << "it is built in";
}

TEST_F(OpeningAReplay, TakesTheLevelThatIsGivenOrLiesInItsDataFolder) {
  save(replay_on(level));
  EXPECT_EQ(open(level)->level.loaded.id, level.id);
  keep("data/levels", level, {});
  EXPECT_EQ(open(other)->level.loaded.id, level.id);
}

TEST_F(OpeningAReplay, SaysWhyItHasNoLevel) {
  save(replay_on(level));
  EXPECT_THAT(open().error().message, HasSubstr("give it with --level"));
  EXPECT_THAT(open(other).error().message, HasSubstr("--level has the id " + other.id.hex()));
  save_bundled_with(other, {});
  EXPECT_THAT(open().error().message, HasSubstr("the bundled level has the id " + other.id.hex()));
}

}  // namespace
}  // namespace tutti
