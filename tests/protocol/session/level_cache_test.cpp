#include "shared/core/hash.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/packed/packed.hpp"
#include "shared/system/files.hpp"
#include "tests/protocol/session/expectations.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

class CachedLevel : public testing::Test {
 protected:
  static LoadedLevel sung_level() {
    Level level = *sweeping_level(1).level;
    const Bytes song(100, 7);
    level.music = Music{"song.ogg"};
    level.media["song.ogg"] = sha256(song);
    return *adopt_level(std::move(level), {{"song.ogg", song}});
  }

  // Starts the game afresh, and joins a server that offers that copy.
  [[nodiscard]] bool has_song_after_joining(const LoadedLevel& offered) const {
    SimWorld world{config_with(offered)};
    SimClient& client = world.add({.client = {}, .readies = false});
    client.levels() = LevelCache{std::make_shared<LevelFolders>(cache, played)};
    EXPECT_TRUE(world.run_until([&] { return client.session().level().has_value(); }, 10s));
    return *client.session().level().value().loaded.media == *full.media;
  }

  [[nodiscard]] bool has_song_in(const std::filesystem::path& folder) const {
    const Result<LoadedLevel> kept = read_packed_level(folder, full.id);
    return kept && *kept->media == *full.media;
  }

  ScratchFolder scratch;
  std::filesystem::path cache = scratch.path() / "cache";
  std::filesystem::path played = scratch.path() / "played";
  LoadedLevel full = sung_level();
  LoadedLevel silent = *adopt_level(*full.level);
};

TEST_F(CachedLevel, WithoutItsSongIsFetchedAgainAndNeverReplacesOneWithIt) {
  EXPECT_FALSE(has_song_after_joining(silent));
  ASSERT_TRUE(read_packed_level(cache, full.id));
  EXPECT_TRUE(has_song_after_joining(full));
  EXPECT_TRUE(has_song_after_joining(silent));
  EXPECT_TRUE(has_song_in(cache));
}

TEST_F(CachedLevel, WithoutItsSongGivesWayToACopyThatThePlayerHasPlayed) {
  ASSERT_TRUE(keep_packed_level(cache, silent));
  ASSERT_TRUE(keep_packed_level(played, full));
  EXPECT_TRUE(has_song_after_joining(silent));
}

TEST_F(CachedLevel, ThatIsDamagedIsFetchedAndWrittenAgain) {
  ASSERT_TRUE(write_file(packed_level_path(cache, full.id), bytes_of("damaged")));
  EXPECT_TRUE(has_song_after_joining(full));
  EXPECT_TRUE(has_song_in(cache));
}

TEST_F(CachedLevel, WithoutItsSongIsFetchedAgainForARankedRun) {
  HubConfig config = config_with(full);
  config.keeps_boards = true;
  SimWorld world{config};
  const Bytes replay(100);
  world.server.records = [&](const PublicKey& /*key*/, const RecordsQuery& query) {
    return Result{RecordsAnswer{*run_chunk_of(std::get<WantRunChunk>(query), replay)}};
  };
  SimClient& client = world.add({.client = {}, .join = std::nullopt});
  ASSERT_TRUE(world.run_until([&] { return client.session().server().has_value(); }, 10s));
  client.levels().add_copy(silent);

  BoardBrowser& browser = client.session().boards();
  browser.fetch_run({{1}}, config.levels[0]->summary);

  std::optional<FetchedRun> run;
  ASSERT_TRUE(world.run_until([&] { return run || (run = browser.take_run()); }, 10s));
  EXPECT_TRUE(has_all_media(run->level.loaded));
}

TEST_F(CachedLevel, InMemoryGainsItsSongAndKeepsIt) {
  LevelCache levels;
  const auto level_of = [&](const LevelCache::Ticket& job) {
    return (**levels.collect(job))->loaded;
  };
  EXPECT_FALSE(
      has_all_media(level_of(levels.add_download(full.id, true, pack_level(*full.level, {})))));
  EXPECT_TRUE(has_all_media(levels.add_copy(full).loaded));
  levels.add_copy(silent);
  EXPECT_TRUE(has_all_media(level_of(levels.find(full.id, true))));
}

TEST_F(CachedLevel, IsReadUnpackedAndBakedByTheWorkerWhileTheSessionGoesOn) {
  SimWorld world{config_with(full)};
  SimClient& client = world.add({.client = {}});
  std::deque<std::function<void()>> jobs;
  client.levels() = LevelCache{std::make_shared<LevelFolders>(cache, played),
                               [&](std::function<void()> job) { jobs.push_back(std::move(job)); }};
  for (const std::string_view job : {"looking in the folders", "unpacking the download"}) {
    ASSERT_TRUE(world.run_until([&] { return !jobs.empty(); }, 10s)) << job;
    world.run_for(20s);
    EXPECT_TRUE(client.session().is_connected());
    EXPECT_FALSE(client.session().level());
    EXPECT_FALSE(has_song_in(cache));
    ASSERT_EQ(jobs.size(), 1U);
    std::exchange(jobs, {}).front()();
  }
  ASSERT_TRUE(world.play_out());
  expect_all_in_step(world);
  EXPECT_TRUE(has_song_in(cache));
}

TEST_F(CachedLevel, InTheHistoryIsReplacedOnlyIfItIsDamagedOrHasLess) {
  ASSERT_TRUE(keep_packed_level(played, silent));
  ASSERT_TRUE(keep_packed_level(played, full));
  ASSERT_TRUE(keep_packed_level(played, silent));
  EXPECT_TRUE(has_song_in(played));
  std::filesystem::resize_file(packed_level_path(played, full.id), 40);
  ASSERT_TRUE(keep_packed_level(played, full));
  EXPECT_TRUE(has_song_in(played));
}

}  // namespace
}  // namespace tutti
