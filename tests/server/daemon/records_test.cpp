#include "shared/system/files.hpp"
#include "tests/server/daemon/threaded_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class OperatorRecords : public testing::Test {
 protected:
  ListedPage page_of(const BoardName& board, const KeyPair& key = KeyPair::generate()) const {
    Guest reader{server, "Reader", {key}};
    BoardBrowser& boards = reader.session().boards();
    boards.open_page({board});
    reader.run_until([&] { return boards.page() || boards.failure(); });
    return boards.page().value();
  }

  ThreadedServer server{{{"bar", bar_level_json(1)}}};
};

TEST_F(OperatorRecords, ARankedRunCanBeWatchedAndComesBackFromABackup) {
  const KeyPair key = KeyPair::generate();
  Guest ada{server, "Ada", {key}};
  const RunRank rank = ada.play();
  EXPECT_TRUE(ada.session().match()->end()->saved);
  EXPECT_EQ(rank.why_unranked, "");
  EXPECT_EQ(rank.rank, 1);
  EXPECT_TRUE(rank.personal_best);

  const std::string backup = server.folder().path() / "backup";
  EXPECT_GE(admin_json(server, {"backup", backup})["files"], 4);
  EXPECT_EQ(server.admin({"backup", backup}).status, 1);
  EXPECT_EQ(server.admin({"ban", "Ada"}).status, 0);  // After the backup, so it is lost.
  const std::string server_key = server.key();
  server.stop();
  std::filesystem::remove_all(server.data());
  const Finished restored = run_program("tuttictl", {"restore", backup, "--data", server.data()});
  ASSERT_EQ(restored.status, 0) << restored.err;

  server.folder().write("levels/bar.json", bar_level_json(2));  // Only the archive has the old one.
  server.start();
  EXPECT_EQ(server.key(), server_key);
  const ListedPage page = page_of(rank.board, key);
  ASSERT_EQ(page.runs.size(), 1U);
  EXPECT_EQ(page.runs[0].name, "Ada");
  EXPECT_EQ(page.own, page.runs[0]);

  Guest bob{server, "Bob"};
  BoardBrowser& boards = bob.session().boards();
  boards.list_boards(rank.board.level);
  boards.fetch_run(rank.match, {.id = rank.board.level});
  bob.run_until([&] { return (boards.boards() && !boards.run_progress()) || boards.failure(); });
  EXPECT_EQ(boards.boards().value().boards, (std::vector<ListedBoard>{{rank.board, 1}}));
  const std::filesystem::path file = *std::filesystem::directory_iterator{server.replays()};
  EXPECT_EQ(boards.take_run().value().replay, *read_file(file, std::size_t{1} << 20));
}

TEST_F(OperatorRecords, ARotatedKeySignsWhilePlayersStillKnowTheServer) {
  const std::string former = server.key();
  const std::string fresh = admin_json(server, {"rotate-key"})["key"];
  EXPECT_NE(fresh, former);
  const RunRank rank = Guest{server, "Ada"}.play();
  EXPECT_EQ(rank.rank, 1);
  EXPECT_EQ(verdicts_of(server).at(0)["verdict"], "consistent");

  server.start();
  EXPECT_EQ(server.key(), fresh);
  EXPECT_EQ(verdicts_of(server).at(0)["verdict"], "witnessed");
  EXPECT_TRUE(Guest(server, "Bob", {.pinned = PublicKey::parse(former)}).is_in_room());

  EXPECT_EQ(server.admin({"withdraw", fresh}).status, 1);
  EXPECT_EQ(server.admin({"rotate-key"}).status, 0);
  EXPECT_EQ(server.admin({"withdraw", fresh, "--reason", "leaked"}).status, 0);
  EXPECT_THAT(server.admin({"keys"}).out, testing::ContainsRegex(fresh + " +no +no +1 +leaked"));
  EXPECT_EQ(page_of(rank.board).board_size, 0);
  EXPECT_EQ(server.admin({"trust", fresh}).status, 0);
  EXPECT_EQ(page_of(rank.board).board_size, 1);
}

TEST_F(OperatorRecords, WithABrokenDatabasePlayGoesOnAndIsRankedLater) {
  const std::filesystem::path database = server.data() / "tutti.db";
  std::filesystem::rename(server.folder().write("broken", std::string(8192, 'x')), database);
  std::filesystem::remove(server.data() / "tutti.db-wal");
  Guest ada{server, "Ada"};
  EXPECT_THAT(ada.play().why_unranked, HasSubstr("your run is saved"));
  EXPECT_TRUE(ada.session().match()->end()->saved);
  EXPECT_THAT(admin_json(server, {"status"})["storage"].get<std::string>(),
              HasSubstr("cannot update"));
  EXPECT_EQ(server.admin({"ban", "Ada"}).status, 0);
  EXPECT_THAT(ada.await_refusal(), HasSubstr("banned"));

  server.stop();
  std::filesystem::remove(database);
  server.start();
  await_that([&] { return admin_json(server, {"keys"})["keys"].at(0)["matches"] == 1; });
  await_that([&] { return admin_json(server, {"status"})["storage"] == "ok"; });
}

TEST(OperatorRetention, AnOldReplayGoesUnlessItIsRanked) {
  namespace fs = std::filesystem;
  const ThreadedServer server{{{"bar", bar_level_json(1)}}};
  ASSERT_EQ(Guest(server, "Ada").play().rank, 1);
  const fs::path ranked = *fs::directory_iterator{server.replays()};
  const fs::path old = server.folder().write("data/replays/old.tuttireplay", "cut short");
  const fs::path recent = server.folder().write("data/replays/recent.tuttireplay", "cut short");
  const auto now = fs::file_time_type::clock::now();
  for (const fs::path& file : {ranked, old}) fs::last_write_time(file, now - std::chrono::days{3});
  fs::last_write_time(recent, now - std::chrono::days{1});

  EXPECT_EQ(server.reload("keep_replays_days = 2").status, 0);
  await_that([&] { return !fs::exists(old); });
  EXPECT_TRUE(fs::exists(ranked));
  EXPECT_TRUE(fs::exists(recent));
}

TEST_F(OperatorRecords, PlayersAreToldWhenTheirMatchCouldNotBeSaved) {
  await_that([&] {  // Each of the server's threads makes the folder as it starts.
    std::filesystem::remove(server.replays());
    return is_regular_file(server.folder().write("data/replays", "not a folder"));
  });
  Guest ada{server, "Ada"};
  EXPECT_THAT(ada.play().why_unranked, HasSubstr("could not save"));
  EXPECT_FALSE(ada.session().match()->end()->saved);
  EXPECT_THAT(admin_json(server, {"status"})["storage"].get<std::string>(),
              HasSubstr("cannot save replays"));
}

TEST(OperatorKeys, ServersThatShareASecretShowOneKeyAndReloadIt) {
  const ScratchFolder folder;
  const KeyPair first = KeyPair::generate();
  const KeyPair second = KeyPair::generate();
  const std::string listed = KeyPair::generate().public_key().hex();
  const std::string file = folder.write("shared.key", first.secret().hex());
  const ThreadedServer server{{}, "", {"signing_key_file=" + file, "trusted_keys=" + listed}};
  EXPECT_EQ(server.key(), first.public_key().hex());
  EXPECT_THAT(server.admin({"rotate-key"}).err, HasSubstr("replace that file"));
  EXPECT_EQ(server.admin({"withdraw", listed}).status, 0);

  folder.write("shared.key", second.secret().hex());
  EXPECT_EQ(server.admin({"reload"}).status, 0);
  EXPECT_EQ(admin_json(server, {"status"})["key"], second.public_key().hex());
  await_that([&] { return admin_json(server, {"keys"})["keys"].size() == 3; });
  EXPECT_THAT(server.admin({"keys"}).out, testing::ContainsRegex(listed + " +no "));
}

}  // namespace
}  // namespace tutti
