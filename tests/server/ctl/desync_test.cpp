#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "shared/level_io/load.hpp"
#include "shared/replay/desync_report.hpp"
#include "shared/replay/log_codec.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

std::string ball_turned_by(const std::string& rotation) {
  return R"({"tutti": 1, "length": 600, "objects": [{"id": "ball", "rotation": )" + rotation +
         "}]}";
}

// A server plays the first level for a second, and a client the second.
Bytes report_between(const std::string& servers, const std::string& clients) {
  Diagnostics found;
  const LoadedLevel healthy = *parse_level(servers, found);
  const MatchHeader header{.level = healthy.id, .options = {.seed = Seed{1}}, .players = {{"a"}}};
  Playback server{header, std::make_shared<BakedLevel>(healthy.level)};
  for (int tick = 0; tick < 59; ++tick) server.step();
  Bytes log;
  LogEncoder encoder;
  encoder.encode(HashRecord{Tick{59}, server.step().hashes.value()}, log);
  encoder.encode(Seal{Tick{60}}, log);

  Playback client{header, std::make_shared<BakedLevel>(parse_level(clients, found)->level)};
  LogDecoder decoder;
  for (ByteView rest = log; *decoder.feed(rest, client);) client.step();
  return write_desync_report(header, log, client);
}

TEST(Desync, ShowsTheFirstDifferingObjectAndTrackOrAsksForTheLevel) {
  const ScratchFolder folder;
  const std::string level = folder.write("level.json", ball_turned_by("1"));
  const std::string file = folder.write(
      "a.tuttidesync", text_of(report_between(ball_turned_by("1"), ball_turned_by("1.5"))));

  const Finished text = run_program("tuttictl", {"desync", file, "--level", level});
  EXPECT_EQ(text.status, 0);
  EXPECT_THAT(text.out,
              testing::HasSubstr("object 'ball', track rotation\n  client: 1.5\n  here:   1\n"));
  const auto json = nlohmann::json::parse(
      run_program("tuttictl", {"desync", file, "--level", level, "--json"}).out);
  EXPECT_EQ(json["first_bad_tick"], 59);
  EXPECT_EQ(json["differs"], "scene");
  EXPECT_EQ(json["this_build_agrees_with_server"], true);

  const Finished lacking = run_program("tuttictl", {"desync", file});
  EXPECT_EQ(lacking.status, 1);
  EXPECT_THAT(lacking.err, testing::HasSubstr("give --level or --data"));
  EXPECT_THAT(run_program("tuttictl", {"desync", level}).err,
              testing::HasSubstr("not a desync report"));
}

}  // namespace
}  // namespace tutti
