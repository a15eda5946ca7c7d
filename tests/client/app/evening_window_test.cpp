#include <gmock/gmock.h>

#include "shared/system/folders.hpp"
#include "tests/client/app/game_at_hand.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class Evening : public testing::Test, protected GameAtHand {
 protected:
  std::string own_level(int frames, const std::string& objects = "") const {
    return folder.write(
        "profile/levels/own.json",
        fmt::format(R"({{"tutti": 1, "length": {}, "objects": [{}]}})", frames, objects));
  }

  void use_layout(const std::string& layout) const {
    ASSERT_EQ((Process{{"setxkbmap", layout}, display.environment()}.await_exit().status), 0);
  }

  [[nodiscard]] std::size_t local_matches() const {
    return list_folder(profile() / "local/replays").size();
  }

  void await_local_matches(std::size_t count) {
    game->await("no further match began", [&] { return local_matches() == count; });
  }
};

class InALayout : public Evening, public testing::WithParamInterface<const char*> {};

TEST_P(InALayout, KeysSteerByTheirPlace) {
  start({"--play", own_level(60)});
  use_layout(GetParam());
  sees("play");
  act("keydown 25 keydown 38");  // W and A on a US keyboard.
  game->await_line("result ");
  quit();
  const nlohmann::json position = only_match()["players"][0]["position"];
  EXPECT_LT(position[0], -4);
  EXPECT_GT(position[1], 4);
}

INSTANTIATE_TEST_SUITE_P(, InALayout, testing::Values("fr", "ru"));

TEST_F(Evening, ANameIsAskedForOnceAndNeverWithTheFlag) {
  start({"--name", "Ada"});
  sees("menu");
  start({});
  sees("menu name");
  act("key x ctrl+a B o Return");
  sees("menu");
  start({});
  sees("menu");
  EXPECT_THAT(file("settings"), HasSubstr("name = Bo\n"));
}

TEST_F(Evening, OneKeyOrButtonRestartsFromPlayFromPauseAndFromTheResults) {
  start({"--play", own_level(150), "--bots", "1"});
  sees("play");
  act("key r");
  await_local_matches(2);
  display.await_picture([](const Screenshot& shot) {
    return shot.at(200, 14)[0] > 200;
  });  // The progress bar has begun.
  act("key Escape");
  sees("play paused");
  plug_in(0);
  press(0, PadButton::back);
  sees("results");
  EXPECT_EQ(local_matches(), 3U);
  act("key r");
  sees("play");
  sees("results");
  EXPECT_EQ(local_matches(), 4U);
  quit();
  EXPECT_EQ(list_folder(profile() / "history/replays").size(), 2U)
      << "a run that was given up is not kept";
}

TEST_F(Evening, PracticeStartsThereAndLeavesNoBestAndNoBoard) {
  start({"--play", own_level(3600), "--from", "59.5"});
  EXPECT_THAT(game->await_line("result "), HasSubstr("ticks=30 "));
  quit();
  EXPECT_EQ(only_match()["players"][0]["rank"], 0);
  EXPECT_TRUE(!std::filesystem::exists(profile() / "history/best") || file("history/best").empty());
  EXPECT_EQ(nlohmann::json::parse(
                run_program("tuttictl", {"boards", "--json", "--data", profile() / "local"})
                    .out)["boards"]
                .size(),
            0U);
}

TEST_F(Evening, AFirstMatchHasNoBotsIsWatchedTickByTickMadeIntoAClipAndRaced) {
  own_level(60, R"({"collider": "square", "start": 30, "duration": 1})");
  start({"--name", "Ada"});
  act("key Return");
  sees("levels");
  click(200, 390);
  act("mousemove 100 75 mousemove 400 275");
  click(1030, 670);
  game->await_line("result ticks=60 ");
  sees("results");
  act("key Tab Return");
  sees("viewer tick=60");
  act("key comma comma comma period");
  sees("viewer tick=58");
  click(930, 616);
  click(57, 568);
  sees("viewer tick=0");
  click(930, 616);
  game->await("no clip was saved", [&] {
    return std::ranges::any_of(list_folder(profile() / "clips"), [](const FolderEntry& clip) {
      return clip.path.string().ends_with(" own.mp4");
    });
  });
  const nlohmann::json first = only_match();
  EXPECT_EQ(first["players"].size(), 1U);
  EXPECT_EQ(latest_header().at("mode"), "coop");

  // The level has no music, so what sounds at half a second is the hit.
  const std::filesystem::path raw = folder.path() / "sound.raw";
  const Finished decoding = Process{
      {"ffmpeg", "-nostdin", "-i", list_folder(profile() / "clips").front().path, "-f", "u8", "-ac",
       "1", "-ar", "8000", raw}}.await_exit();
  ASSERT_EQ(decoding.status, 0) << decoding.err;
  const Bytes sound = *read_file(raw, 1 << 20);
  const auto loud = std::ranges::find_if(sound, [](int sample) { return sample > 140; });
  EXPECT_NEAR(static_cast<double>(loud - sound.begin()) / 8000, 0.5, 0.05);

  click(1130, 616);
  sees("results");
  quit();
  nlohmann::json second = latest_header();
  EXPECT_EQ(second["seed"], first["seed"]);
  EXPECT_EQ(second["seed_source"], "chosen");
  EXPECT_EQ(second["new_board"], "never");
}

TEST_F(Evening, APlayerReportsAnotherAndIsToldOnceOfAStrike) {
  RunningServer server{{{"short", R"({"tutti": 1, "length": 30})"}}};
  const auto ctl = [&](std::vector<std::string> words) {
    words.insert(words.begin(), program_path("tuttictl"));
    words.insert(words.end(), {"--data", server.data(), "--json"});
    return nlohmann::json::parse(Process{words}.await_exit().out);
  };
  const std::vector<std::string> flags{"--connect", server.address(), "--name", "Ada"};
  start(flags);
  sees("lobby members=1");
  Process bot{server.bots({"--count", "1"})};
  sees("lobby members=2");
  click(680, 225);
  sees("lobby member");
  click(640, 468);
  sees("lobby report");
  act("key Down Right Down r u d e Return");
  game->await("no report came", [&] { return !ctl({"reports"})["reports"].empty(); });
  const nlohmann::json report = ctl({"reports"})["reports"][0];
  EXPECT_EQ(report["reporter"]["name"], "Ada");
  EXPECT_EQ(report["cause"], "abuse");
  EXPECT_EQ(report["comment"], "rude");

  click(200, 626);
  game->await_line("result ");
  const std::string key = report["reporter"]["key"];
  game->await("no run was recorded", [&] { return !ctl({"history", key})["runs"].empty(); });
  ctl({"strike", ctl({"history", key})["runs"][0]["run"], "--reason", "a test"});
  sees("results strike");
  act("key Return");
  game->await("it was not remembered",
              [&] { return std::filesystem::exists(profile() / "seen_strikes"); });
  start(flags);
  sees("lobby members=1");
  EXPECT_THAT(game->out(), testing::Not(HasSubstr("strike")));
}

TEST_F(Evening, AHostRenamesAddsABotReordersVotesChatsInTheMatchAndKeepsTheLevel) {
  RunningServer server{
      {{"long", R"({"tutti": 1, "length": 240})"}, {"short", R"({"tutti": 1, "length": 30})"}}};
  start({"--connect", server.address(), "--level", "long", "--name", "Ada"});
  sees("lobby members=1");
  click(680, 170);
  sees("lobby name");
  act("key B o Return");
  server.process().await_line("is now called 'Bo'");
  click(790, 556);
  sees("lobby members=2");

  const auto await_next_level = [&](const std::string& name) {
    game->await(name + " never came up", [&] {
      return nlohmann::json::parse(server.admin({"rooms", "--json"}).out)
                 .dump()
                 .find('"' + name + '"') != std::string::npos;
    });
  };
  click(880, 626);
  sees("room-setup");
  act("key End Return");
  click(640, 218);
  click(516, 606);
  click(1040, 602);
  await_next_level("short");
  sees("lobby members=2");
  click(346, 556);
  sees("lobby vote");
  act("key End Up Return");
  await_next_level("long");

  click(160, 626);
  sees("play");
  act("key Return");
  sees("play chat");
  act("key w a s d Return");
  sees("play");
  game->await_line("result ticks=240 ");
  start({"--name", "Ada"});
  const nlohmann::json match = only_match();
  EXPECT_EQ(match["players"][0]["name"], "Bo");
  EXPECT_EQ(match["players"][0]["position"].dump(), "[0.0,0.0]") << "typing must not steer";
  EXPECT_EQ(match["players"][1]["name"], "Bot 1");
  act("key Return End Return");
  game->await_line("result ticks=");
}

}  // namespace
}  // namespace tutti
