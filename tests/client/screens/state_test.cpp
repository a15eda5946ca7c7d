#include <gmock/gmock.h>

#include "client/profile/history.hpp"
#include "client/profile/settings.hpp"
#include "client/screens/state/match_reporter.hpp"
#include "client/screens/state/replay_player.hpp"
#include "client/screens/state/rival.hpp"
#include "client/ui/line_editor.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/replay/offline_match.hpp"
#include "shared/system/files.hpp"
#include "tests/support/virtual_display.hpp"

namespace tutti {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(LineEditing, TreatsALetterWithItsAccentAsOneCharacter) {
  LineEditor line{32, "ae\u0301z"};
  line.edit({MenuAction::left});
  line.edit({MenuAction::erase});
  line.edit({.action = MenuAction::text, .text = "日本"});
  EXPECT_EQ(line.text(), "a日本z");
}

TEST(LineEditing, CutsWhatDoesNotFitBetweenCharactersAndKeepsToOneLine) {
  LineEditor line{8};
  line.insert("a\nb日本語");
  EXPECT_EQ(line.text(), "a b日");
  line.insert("語");
  EXPECT_EQ(line.text(), "a b日");
}

TEST(SettingsFile, GivesBackAllThatWasSaved) {
  Settings settings{.name = "Ada = Ü",
                    .music_volume = 10,
                    .effects_volume = 0,
                    .audio_offset_ms = -35,
                    .fullscreen = true,
                    .frame_cap = 90,
                    .render = {.calm = true},
                    .transition = "cube",
                    .transition_ease = EaseKind::out_bounce,
                    .transition_ms = 50};
  settings.render.effects_off[3] = true;
  settings.keys.bind(0, *find_key("Space"));
  settings.are_keys_places = true;
  settings.buttons.bind(2, PadButton::a);
  settings.rumble = false;
  settings.remember(*Invite::parse("tutti://a.example:1/our%20room#" + std::string(64, 'a')));
  settings.remember(*Invite::parse("b.example"));
  std::vector<std::string> faults;
  EXPECT_TRUE(parse_settings(settings_text(settings), faults) == settings);
  EXPECT_THAT(faults, testing::IsEmpty());
}

TEST(SettingsFile, NamesEachBadLineAndKeepsTheGoodOnes) {
  std::vector<std::string> faults;
  const Settings settings =
      parse_settings("music_volume = 101\ncalm = true\n\ntransition = spiral", faults);
  EXPECT_TRUE(settings == Settings{.render = {.calm = true}});
  EXPECT_THAT(faults, testing::ElementsAre(HasSubstr("line 1"), HasSubstr("line 4")));
}

TEST(DesyncSentence, SaysTheTickWhatDiffersWhetherItPersistedAndWhereTheReportIs) {
  Desync desync{.mismatch = {.tick = {119}}};
  EXPECT_THAT(desync_sentence(desync, true, "a.tuttidesync"),
              AllOf(HasSubstr("tick 119"), HasSubstr("an avatar"), HasSubstr("put that right"),
                    HasSubstr("a.tuttidesync")));
  desync.persistent = true;
  desync.mismatch.stored.scene = {1};
  EXPECT_THAT(desync_sentence(desync, false, ""),
              AllOf(HasSubstr("the scene"), HasSubstr("persisted")));
}

TEST(ReplayWatching, SeeksBackAndForthToTheStatesThatTheMatchHad) {
  const ReadyLevel level = make_ready(*builtin_level(builtin_level_names().front()));
  std::vector<std::unique_ptr<Bot>> bots;
  bots.push_back(make_bot(BotStyle::wander, 1));
  OfflineMatch match{
      {.level = level.loaded.id, .options = {.lives = 0, .seed = {5}}, .players = {{"Ada"}}},
      level.baked,
      std::move(bots),
      TickCount{300}};
  std::vector<Match> states{match.match()};
  while (!match.match().finished) {
    match.step();
    states.push_back(match.match());
  }
  const ScratchFolder folder;
  ASSERT_TRUE(write_file(folder.path() / "a.tuttireplay", match.take_replay()));

  ReplayPlayer player{*open_replay(folder.path() / "a.tuttireplay", {})};
  EXPECT_FALSE(player.run_towards(Tick{200}, TickCount{50}));
  for (const int tick : {200, 70, 300, 0}) {
    EXPECT_TRUE(player.run_towards(Tick{tick}, TickCount{1000}));
    EXPECT_TRUE(player.playback().match() == states.at(tick)) << tick;
  }
}

TEST(LineEditing, AfterSelectingAllTypingReplacesTheLineAndAnArrowKeepsIt) {
  LineEditor line{32, "old"};
  for (const MenuEvent& event : {MenuEvent{MenuAction::select_all},
                                 {MenuAction::left},
                                 {.action = MenuAction::text, .text = "b"}})
    line.edit(event);
  EXPECT_EQ(line.text(), "bold");
  line.edit({MenuAction::select_all});
  line.edit({.action = MenuAction::text, .text = "new"});
  EXPECT_EQ(line.text(), "new");
}

TEST(SettingsFile, KeysThatWereChosenByLetterStayUnderTheSameFingers) {
  const auto key = [](const char* name) { return *find_key(name); };
  const KeyLabels french{{{key("W"), "Z"}, {key("Z"), "W"}, {key("A"), "Q"}, {key("Q"), "A"}}};
  std::vector<std::string> faults;
  Settings chosen = parse_settings("key.Up = Z\nkey.Left = Q", faults);
  Settings untouched = parse_settings("key.Up = W\nkey.Left = A", faults);
  for (Settings* settings : {&chosen, &untouched, &chosen}) {
    settings->fix_keys_to_places(french);
    EXPECT_TRUE(settings->keys == KeyBindings{});
  }
}

TEST(Grades, FollowTheHitsOfALevelThatWasCleared) {
  std::string grades;
  for (const int hits : {0, 1, 2, 3, 5, 6, 40}) grades += grade_of({1000, hits});
  EXPECT_EQ(grades, "SABCCDD");
  EXPECT_EQ(grade_of({999, 0}), "E");
  EXPECT_TRUE(counts_for_best({Mode::coop}));
  EXPECT_FALSE(counts_for_best({Mode::rescue, 1}));
  EXPECT_FALSE(counts_for_best({.practice_from = LevelTime{}}));
}

TEST(Racing, TheBestRunIsFoundAndItsGhostStandsWhereThePlayerDid) {
  const ReadyLevel level = make_ready(*builtin_level("overture"));
  const PublicKey ada = KeyPair::generate().public_key();
  const ScratchFolder folder;
  std::vector<std::filesystem::path> files{folder.write("damaged.tuttireplay", "TUTTIRPL")};
  const auto record = [&](int ticks, MatchOptions options, const PublicKey& key) {
    std::vector<std::unique_ptr<Bot>> bots;
    bots.push_back(make_bot(BotStyle::wander, 1));
    OfflineMatch match{{.level = level.loaded.id, .options = options, .players = {{"Ada", key}}},
                       level.baked,
                       std::move(bots),
                       TickCount{ticks}};
    while (!match.match().finished) match.step();
    files.push_back(
        folder.write(std::to_string(ticks) + ".tuttireplay", text_of(match.take_replay())));
    return match.match();
  };
  EXPECT_FALSE(find_best_run(files, level, ada));
  record(100, {.seed = {1}}, ada);
  const Match best = record(200, {.seed = {2}}, ada);
  record(150, {.seed = {3}}, ada);
  record(300, {.lives = 0, .seed = {4}}, ada);
  record(310, {.seed = {5}}, KeyPair::generate().public_key());

  Rival rival{*find_best_run(files, level, ada), "Ada"};
  EXPECT_EQ(rival.run().replay->header.options.seed, Seed{2});
  for (int frame = 0; frame < 1000; ++frame) rival.prepare();
  EXPECT_NEAR(length(rival.position_at(best.playhead).value() - best.avatars[0].position), 0, 1e-5);
  EXPECT_FALSE(rival.position_at(best.playhead + frames(1)));
}

}  // namespace
}  // namespace tutti
