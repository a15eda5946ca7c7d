#include <regex>

#include "server/records/database/database.hpp"
#include "server/records/publish_queue.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/system/folders.hpp"
#include "tests/server/records/played_data.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int kOtherServer = 2;

Bytes bundle_with_wall(const Played& played) {
  return must(bundle_replay(played.bytes, pack_level(*wall_level().level, {})));
}

void trust_numbered(PlayedData& data, int number) {
  must(trust_key(data.store(), numbered_key(number).public_key(), moderator()));
}

void tamper(Store& store, const std::string& sql) {
  must(database_of(store).write([&]() -> Status {
    database_of(store).run_script(sql);
    return Ok{};
  }));
}

MATCHER_P2(is_taken_as, intake, reason, "") {
  *result_listener << static_cast<int>(arg.intake) << ": " << arg.reason;
  return arg.intake == intake && arg.reason.find(reason) != std::string::npos;
}

TEST(Ingest, AMatchCountsOnceHoweverItArrives) {
  PlayedData data;
  const Played played = data.record({});
  const Ingested again = must(ingest_replay(data.store(), played.file));
  EXPECT_EQ(again.intake, Intake::duplicate);
  EXPECT_EQ(again.placings.at(0).rank, 1);
  EXPECT_EQ(must(ingest_published(data.store(), played.bytes)).intake, Intake::duplicate);
  std::filesystem::copy(played.file, played.file.parent_path() / "copy.tuttireplay");
  EXPECT_EQ(must(rebuild(data.store())).recorded, 1);
  EXPECT_EQ(must(player_history(data.store(), key_of('A'))).size(), 1U);
}

TEST(Ingest, AnUploadBringsItsLevelAndCanBeWatched) {
  PlayedData data;
  trust_numbered(data, kOtherServer);
  const Played played = play_plan({.signer = kOtherServer});
  EXPECT_THAT(must(ingest_published(data.store(), played.bytes)),
              is_taken_as(Intake::invalid, "not in the archive"));
  EXPECT_EQ(must(ingest_published(data.store(), bundle_with_wall(played))).intake,
            Intake::recorded);
  EXPECT_EQ(data.board(), "A0");
  EXPECT_EQ(must(read_file(*must(replay_file(data.store(), played.header.id)), kMaxReplayBytes)),
            played.bytes);
  EXPECT_EQ(must(load_archived_level(data.dir(), wall_level().id)).id, wall_level().id);
}

TEST(Ingest, WhatIsNotWitnessedIsRefusedAndNothingOfItIsKept) {
  PlayedData data;
  const auto upload = [&](const Played& played) {
    return must(ingest_published(data.store(), bundle_with_wall(played)));
  };
  EXPECT_THAT(upload(play_plan({.signer = 0})), is_taken_as(Intake::untrusted, "nobody signed"));
  EXPECT_THAT(upload(play_plan({.signer = kOtherServer})),
              is_taken_as(Intake::untrusted, numbered_key(kOtherServer).public_key().hex()));
  EXPECT_THAT(upload(play_plan({{{.hits_wall = true}}},
                               [](MatchResult& result) { result.standings[0].hits = 0; })),
              is_taken_as(Intake::invalid, "mismatch"));
  const Played good = play_plan({});
  EXPECT_THAT(must(ingest_published(data.store(), must(bundle_replay(good.bytes, bytes_of("x"))))),
              is_taken_as(Intake::invalid, "bundled level"));
  for (std::size_t size = 0; size < good.bytes.size(); ++size) {
    ASSERT_EQ(must(ingest_published(data.store(), ByteView{good.bytes}.first(size))).intake,
              Intake::invalid);
  }
  EXPECT_THAT(must(recent_matches(data.store())), IsEmpty());
  EXPECT_THAT(must(files_in(data.dir() / "replays")), IsEmpty());
  EXPECT_THAT(must(files_in(data.dir() / "levels")), IsEmpty());
}

TEST(Ingest, AReplayOfANewerFormatIsLeftForLater) {
  PlayedData data;
  const Result<Ingested> taken =
      ingest_published(data.store(), ChunkWriter{kNewestReplayFormat + 1}.take_bytes());
  ASSERT_FALSE(taken);
  EXPECT_EQ(taken.error().kind, ErrorKind::unsupported);
}

TEST(Ingest, AnotherMatchCannotBorrowAnId) {
  PlayedData data;
  const Played played = data.record({.parts = {{'A'}}, .id = 5});
  for (const Part& part : {Part{'B'}, Part{'A', 1}}) {
    EXPECT_THAT(must(ingest_published(data.store(), play_plan({.parts = {part}, .id = 5}).bytes)),
                is_taken_as(Intake::invalid, "another match has the id"));
  }
  EXPECT_EQ(data.board(), "A0");
}

TEST(Trust, RunsThatOnlyAWithdrawnKeyWitnessedLeaveAndComeBack) {
  PlayedData data;
  const PublicKey other = numbered_key(kOtherServer).public_key();
  trust_numbered(data, kOtherServer);
  data.record_solo({'A', 3});
  const Played theirs = data.record({.parts = {{'A', 1}, {'B', 2}}, .signer = kOtherServer});
  data.record({.parts = {{'C', 4}}, .signer = kOtherServer, .id = 50});
  must(ingest_published(data.store(), play_plan({.parts = {{'C', 4}}, .id = 50}).bytes));
  EXPECT_EQ(data.board(), "A1 B2 C4");

  must(withdraw_key(data.store(), other, moderator()));
  EXPECT_EQ(data.board(), "A3 C4");
  EXPECT_EQ(data.run(theirs.run()).status, RunStatus::witness_withdrawn);
  EXPECT_EQ(must(ingest_published(data.store(), play_plan({.signer = kOtherServer}).bytes)).intake,
            Intake::untrusted);

  data.lose_database();
  data.reopen();
  must(rebuild(data.store()));
  EXPECT_EQ(data.board(), "A3 C4");
  trust_numbered(data, kOtherServer);
  EXPECT_EQ(data.board(), "A1 B2 C4");
}

TEST(Trust, AFormerKeyStaysTrustedUntilItIsWithdrawn) {
  PlayedData data;
  const PublicKey former = numbered_key(1).public_key();
  const PublicKey current = numbered_key(3).public_key();
  data.record_solo({'A'});
  EXPECT_THAT(error_of(withdraw_key(data.store(), former, moderator())), HasSubstr("rotate"));
  EXPECT_THAT(error_of(undo_decision(data.store(), 1, moderator())), HasSubstr("rotate"));

  must(adopt_own_key(data.store(), current));
  data.record({.parts = {{'B', 1}}, .signer = 3});
  EXPECT_THAT(must(trusted_keys(data.store())), testing::UnorderedElementsAre(former, current));
  EXPECT_EQ(data.board(), "A0 B1");
  must(withdraw_key(data.store(), former, moderator()));
  EXPECT_THAT(error_of(adopt_own_key(data.store(), former)), HasSubstr("withdrew"));
  EXPECT_EQ(data.board(), "B1");
}

TEST(CatchUp, IngestsWhatAKilledServerLeftAndNamesWhatItRefuses) {
  PlayedData data;
  data.record_solo({'A'});
  data.save({{{'B', 1}}});
  const Played cut = data.save({{{'C'}}});
  std::filesystem::resize_file(cut.file, cut.bytes.size() - 1);
  const Played foreign = data.save({.parts = {{'D'}}, .signer = kOtherServer});

  EXPECT_EQ(must(catch_up(data.store(), Publish::yes, [] { return true; })).recorded, 0);
  const ScanReport report = must(catch_up(data.store(), Publish::yes));
  EXPECT_EQ(report.recorded, 1);
  EXPECT_EQ(report.unfinished, 1);
  EXPECT_THAT(report.refused, ElementsAre(HasSubstr(foreign.file.filename().string())));
  EXPECT_EQ(data.board(), "A0 B1");
  EXPECT_EQ(must(publish_queue_size(data.store())), 1);
}

TEST(CatchUp, ARunLeavesItsBoardWhileItsFileIsAway) {
  PlayedData data;
  const Played played = data.record_solo({'A'});
  std::filesystem::remove(played.file);
  EXPECT_EQ(must(catch_up(data.store())).missing, 1);
  EXPECT_EQ(data.run(played.run()).status, RunStatus::replay_removed);
  data.save_played(played);
  must(catch_up(data.store()));
  EXPECT_EQ(data.board(), "A0");
}

TEST(Rebuild, MendsTamperedRecordsAndKeepsDecisions) {
  PlayedData data;
  const Played played = data.record({{{'A', 1}, {'B', 2}, {'C', 3}, {'D', 4}}});
  must(strike_run(data.store(), played.run(0), moderator()));
  must(ban(data.store(), key_of('B'), {}, moderator()));
  tamper(data.store(),
         "UPDATE runs SET dashes = 0, sort_key = x'00' WHERE name = 'D';"
         "DELETE FROM entries; UPDATE boards SET size = 99");

  EXPECT_EQ(must(rebuild(data.store())).recorded, 1);
  EXPECT_EQ(data.board(), "C3 D4");
  EXPECT_EQ(must(audit_log(data.store())).size(), 3U);
  must(data.store().check_integrity());
}

TEST(Rebuild, LosesNoDecisionEvenWithTheDatabase) {
  PlayedData data;
  const Played played = data.record({{{'A', 1}, {'B', 2}, {'C', 3}}});
  must(strike_run(data.store(), played.run(0), moderator("tab\there,\nnew line, 名前")));
  const Decision slip = must(strike_run(data.store(), played.run(1), moderator()));
  must(undo_decision(data.store(), slip.number, moderator()));
  must(ban(data.store(), key_of('C'), unix_now() + 1000, moderator()));
  const auto log_lines = [&] {
    std::vector<std::string> lines;
    for (const Decision& each : must(audit_log(data.store()))) {
      lines.push_back(testing::PrintToString(
          std::tuple{each.number, static_cast<int>(each.action), each.subject, each.author.who,
                     each.author.reason, each.author.at, each.until, each.undoes, each.undone}));
    }
    return lines;
  };
  const std::vector<std::string> before = log_lines();

  data.lose_database();
  data.reopen();
  must(rebuild(data.store()));
  EXPECT_EQ(data.board(), "B2 C3");
  EXPECT_EQ(log_lines(), before);
}

TEST(Rebuild, GivesAnOlderDatabaseTheDecisionsThatCameAfterIt) {
  PlayedData data;
  const Played played = data.record({{{'A', 1}, {'B', 2}, {'C', 3}}});
  const Decision slip = must(strike_run(data.store(), played.run(0), moderator()));
  must(undo_decision(data.store(), slip.number, moderator()));
  must(database_of(data.store()).copy_to(data.dir() / "older.db"));
  must(strike_run(data.store(), played.run(1), moderator()));
  data.lose_database();
  std::filesystem::rename(data.dir() / "older.db", data.dir() / kDatabaseFile);
  data.reopen();
  EXPECT_EQ(data.board(), "A1 C3");
  EXPECT_EQ(must(ban(data.store(), key_of('D'), {}, moderator())).number, 5);
  must(rebuild(data.store()));
  EXPECT_EQ(data.board(), "A1 C3");
}

TEST(Rebuild, QueuesWhatItIsTheFirstToRecordIfTheServerPublishes) {
  PlayedData data;
  for (const Publish publish : {Publish::yes, Publish::no}) {
    must(note_publishing(data.dir(), publish));
    data.save({});
    must(rebuild(data.store()));
    EXPECT_EQ(must(publish_queue_size(data.store())), 1);
  }
}

TEST(Rebuild, NamesADamagedFileThatWasNeverRecorded) {
  PlayedData data;
  Played played = data.save({});
  played.bytes[played.bytes.size() / 2] ^= 1;
  must(write_file(played.file, played.bytes));
  const ScanReport report = must(rebuild(data.store()));
  EXPECT_EQ(report.unfinished, 0);
  EXPECT_THAT(report.refused, ElementsAre(HasSubstr("fails its checksum")));
}

TEST(Rebuild, WritesALostDecisionFileAgain) {
  PlayedData data;
  must(strike_run(data.store(), data.record({}).run(), moderator()));
  const std::filesystem::path file = data.dir() / "decisions.tsv";
  const Bytes before = must(read_file(file, SIZE_MAX));
  std::filesystem::remove(file);
  must(rebuild(data.store()));
  EXPECT_EQ(must(read_file(file, SIZE_MAX)), before);
}

TEST(Rebuild, ADamagedDecisionFileIsNamedWithItsLine) {
  PlayedData data;
  data.lose_database();
  must(append_to_file(data.dir() / "decisions.tsv", bytes_of("2\trun\n"), Durability::buffered));
  EXPECT_THAT(error_of(Store::open(data.dir())), HasSubstr("decisions.tsv:3: a field is missing"));
}

TEST(Rebuild, ADecisionFileIsReadAsAnEditorSavesIt) {
  PlayedData data;
  const std::filesystem::path file = data.dir() / "decisions.tsv";
  std::string text = "\uFEFF" + std::string{text_of(must(read_file(file, SIZE_MAX)))};
  text += "2\tban\tban\t192.0.2.0/24\tAda\t5\t\t\tspam\n\n";
  must(write_file(file, bytes_of(std::regex_replace(text, std::regex{"\n"}, "\r\n"))));
  data.reopen();
  const std::vector<Decision> bans = must(bans_in_force(data.store(), 9));
  ASSERT_EQ(bans.size(), 1U);
  EXPECT_EQ(bans[0].author.reason, "spam");
}

TEST(Rebuild, ADecisionThatMakesNoSenseNeverEntersTheDatabase) {
  PlayedData data;
  const std::filesystem::path file = data.dir() / "decisions.tsv";
  const std::string sound{text_of(must(read_file(file, SIZE_MAX)))};
  const std::vector<std::pair<std::string, std::string>> faults{
      {"2 ban undo 192.0.2.0/24 Ada 5   why", "does not undo"},
      {"2 ban undo 192.0.2.0/24 Ada 5  1 why", "does not undo"},
      {"2 ban ban 192.0.2.0/24 Ada 5  1 why", "does not undo"},
      {"2 run ban 192.0.2.0/24 Ada 5   why", "does not suit"},
      {"2 run strike 0123:0 Ada 5   why", "does not suit"},
      {"2 purge purge 192.0.2.0/24 Ada 5   why", "does not suit"},
      {"2 purge ban 31bd3abc42773467 Ada 5   why", "does not suit"},
      {"2 trust trust abc Ada 5   why", "does not suit"},
      {"2 ban ban 203.0.113/24 Ada 5   why", "does not suit"},
      {"2 ban ban 192.0.2.0/24 Ada 5 -9  why", "a time is not"},
      {"2 ban ban 192.0.2.0/24 Ada 5    why", "too many fields"},
      {"2147483647 ban ban 192.0.2.0/24 Ada 5   why", "decision's number"},
      {"two ban ban 192.0.2.0/24 Ada 5   why", "decision's number"}};
  for (auto [line, fault] : faults) {
    std::ranges::replace(line, ' ', '\t');
    must(write_file(file, bytes_of(sound + line)));
    EXPECT_THAT(error_of(Store::open(data.dir())), AllOf(HasSubstr(".tsv:3: "), HasSubstr(fault)));
  }
  EXPECT_EQ(must(audit_log(data.store())).size(), 1U);
}

TEST(Rebuild, AFileThatNoLongerVerifiesLeavesTheBoards) {
  PlayedData data;
  Played played = data.record_solo({'A'});
  data.record_solo({'A', 2});
  played.bytes[played.bytes.size() / 2] ^= 1;
  must(write_file(played.file, played.bytes));
  EXPECT_THAT(must(rebuild(data.store())).refused, ElementsAre(HasSubstr("checksum")));
  EXPECT_EQ(data.board(), "A2");
}

TEST(PublishQueue, SurvivesARestartAndBacksOff) {
  PlayedData data;
  const Played first = data.record({{{'A'}}}, Publish::yes);
  const Played second = data.record({{{'B'}}}, Publish::yes);
  data.record({{{'C'}}}, Publish::no);
  data.reopen();
  const auto next_at = [&](UnixTime now) { return must(next_publication(data.store(), now)); };

  EXPECT_EQ(next_at(1000)->match, first.header.id);
  must(postpone_publication(data.store(), first.header.id, 1000));
  EXPECT_EQ(next_at(1001)->match, second.header.id);
  must(finish_publication(data.store(), second.header.id));
  EXPECT_FALSE(next_at(1001));
  EXPECT_EQ(next_at(1002)->failed_attempts, 1);
  for (int i = 0; i < 70; ++i) must(postpone_publication(data.store(), first.header.id, 2000));
  EXPECT_FALSE(next_at(2299));
  EXPECT_TRUE(next_at(5)) << "the clock was set back";

  PlayedData central;
  must(ingest_published(central.store(), next_at(2300)->bundle));
  EXPECT_EQ(central.board(), "A0");
}

TEST(PublishQueue, AnUnreadableEntryDoesNotBlockTheRest) {
  PlayedData data;
  std::filesystem::remove(data.record({{{'A'}}}, Publish::yes).file);
  const Played second = data.record({{{'B'}}}, Publish::yes);
  EXPECT_THAT(error_of(next_publication(data.store(), 1000)), HasSubstr("cannot read"));
  EXPECT_EQ(must(next_publication(data.store(), 1000))->match, second.header.id);
  must(catch_up(data.store()));
  EXPECT_EQ(must(publish_queue_size(data.store())), 1);
}

TEST(PublishQueue, WhenFullItSaysSoAndTheMatchStillCounts) {
  PlayedData data;
  tamper(data.store(),
         "WITH RECURSIVE n(i) AS (VALUES (2) UNION SELECT i + 1 FROM n WHERE i < " +
             std::to_string(kMaxPublishQueue) +
             ") INSERT INTO matches SELECT i, '', '', '', 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL FROM n;"
             "INSERT INTO publish_queue (match_id) SELECT id FROM matches");
  for (const char who : {'A', 'B'}) {
    const Played played = data.save({{{who}}});
    EXPECT_EQ(must(ingest_replay(data.store(), played.file, Publish::yes)).queue_was_full,
              who == 'B');
  }
  EXPECT_EQ(must(publish_queue_size(data.store())), kMaxPublishQueue);
  EXPECT_EQ(data.board(), "A0 B0");
}

}  // namespace
}  // namespace tutti
