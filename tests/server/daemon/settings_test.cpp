#include <regex>

#include <gmock/gmock.h>

#include "server/daemon/settings/setting_field.hpp"
#include "shared/system/files.hpp"
#include "tests/support/process.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string source_text(std::string_view path) {
  return std::string{text_of(*read_file(source_path(path), std::size_t{1} << 20))};
}

std::map<std::string, std::string> shown_settings(ServerSettings settings) {
  std::map<std::string, std::string> shown;
  for (const auto& [key, field] : fields_of(settings)) shown.emplace(key, field.show());
  return shown;
}

class SettingsFile : public testing::Test {
 protected:
  Status read(std::string_view toml) {
    settings = {};
    return apply_settings_file(settings, folder.write("tutti.toml", toml));
  }
  std::string fault_of(std::string_view toml) {
    const Status status = read(toml);
    return status ? "" : status.error().message;
  }

  ScratchFolder folder;
  ServerSettings settings;
};

TEST_F(SettingsFile, TheShippedOneAndTheManualNameEverySettingWithItsDefault) {
  const std::string shipped = source_text("server/deploy/tutti-server.toml");
  const std::string manual = source_text("docs/hosting.md");
  const std::regex setting{R"(\n#(\w+) = (.*))"};
  std::map<std::string, std::string> named;
  for (std::sregex_iterator found{shipped.begin(), shipped.end(), setting}, end; found != end;
       ++found) {
    named[found->str(1)] = found->str(2);
    EXPECT_THAT(manual, HasSubstr("| `" + found->str(1) + "` | `" + found->str(2) + "` |"));
  }
  EXPECT_EQ(named, shown_settings({}));

  ASSERT_EQ(fault_of(std::regex_replace(shipped, setting, "\n$1 = $2")), "");
  EXPECT_EQ(shown_settings(settings), named);
  ASSERT_EQ(fault_of(std::regex_replace(shipped.substr(shipped.find("## [[rooms]]")),
                                        std::regex{"## "}, "")),
            "");
  EXPECT_EQ(settings.hub.standing_rooms.size(), 1U);
}

TEST_F(SettingsFile, ValuesLandInTheirUnits) {
  using namespace std::chrono_literals;
  ASSERT_EQ(fault_of("keep_replays_days = 2\nkeep_replays_mib = 4096\nmax_match_s = 90\n"
                     "chat_per_minute = 30\nlog_format = 'json'\nhttp_port = 80"),
            "");
  EXPECT_EQ(settings.keep_replays_for, 48h);
  EXPECT_EQ(settings.keep_replay_bytes, std::int64_t{4} << 30);
  EXPECT_EQ(settings.hub.max_match_length, 90s);
  EXPECT_EQ(settings.hub.chat.per_second, 0.5);
  EXPECT_TRUE(settings.log.as_json);
  EXPECT_EQ(settings.http.port, 80);
}

TEST_F(SettingsFile, AStandingRoomHasItsOwnRotationAndOptions) {
  ASSERT_EQ(fault_of("[[rooms]]\nname = 'A'\n[[rooms]]\nname = 'B'\nlevels = ['x', 'y']\n"
                     "mode = 'coop'\nlives = 0\nspeed = 2"),
            "");
  ASSERT_EQ(settings.hub.standing_rooms.size(), 2U);
  EXPECT_EQ(settings.hub.standing_rooms[0].settings, RoomSettings{});
  EXPECT_EQ(settings.hub.standing_rooms[1].settings,
            (RoomSettings{{"x", "y"}, {.mode = Mode::coop, .lives = 0, .speed = 200}}));
}

TEST_F(SettingsFile, EachFaultIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"allow = [\n'" + std::string(64, 'a') + "',\n'abc']", ":3: allow takes public keys"},
      {"\nport = [1]", ":2: 'port' must be"},
      {"[htp]\nport = 1", ":1: unknown setting 'htp'; did you mean 'http'?"},
      {"log_format = 'xml'", ":1: log_format takes 'text' or 'json', not 'xml'"},
      {"publish_url = 'example.org'", ":1: publish_url takes a URL"},
      {"motd = \"a\\nb\"", ":1: motd takes one line"},
      {"rooms = ['A', 'A']", ":1: rooms takes names that differ"},
      {"\n[[rooms]]\nlives = 1", ":2: a room needs a name"},
      {"[[rooms]]\nname = 'A'\nlives = 99", ":3: "},
      {"[[rooms]]\nname = 'A'\nlevels = 'x'", ":3: a room's levels must be a list"},
      {"[[rooms]]\nname = 'A'\nport = 1", ":3: a room has no 'port'"}};
  for (const auto& [toml, fault] : faults)
    EXPECT_THAT(fault_of(toml), HasSubstr("tutti.toml" + fault));
}

TEST_F(SettingsFile, AKeyOfAnyDepthIsRefusedInWords) {
  const auto key_of_depth = [](int depth) {
    std::string key = "a";
    for (int i = 0; i < depth; ++i) key += ".a";
    return key + " = 1";
  };
  EXPECT_THAT(fault_of(key_of_depth(10'000)), HasSubstr("tutti.toml:1: "));
  EXPECT_THAT(fault_of(key_of_depth(200'000)), HasSubstr("more than 10000 dots"));
}

TEST_F(SettingsFile, VariablesOverrideItAndFlagsOverrideThose) {
  const std::string file =
      folder.write("tutti.toml", "name = 'file'\nmotd = 'file'\npassword = 'file'\nrooms = ['A']");
  std::vector<std::string> warnings;
  const Result<ServerSettings> loaded = load_settings(
      {.environment = {"TUTTI_CONFIG=" + file, "TUTTI_MOTD=a=b", "TUTTI_PASSWORD=variable",
                       "TUTTI_ROOMS=B, C", "TUTTI_MAX_ROOM=4", "TUTTI_CHAOS_SEEDS=1"},
       .assignments = {"password=flag"}},
      warnings);
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(loaded->hub.name, "file");
  EXPECT_EQ(loaded->hub.message_of_the_day, "a=b");
  EXPECT_EQ(loaded->hub.password, "flag");
  EXPECT_EQ(shown_settings(*loaded)["rooms"], R"(["A", "B", "C"])");
  EXPECT_THAT(warnings, ElementsAre("ignoring TUTTI_MAX_ROOM; did you mean TUTTI_MAX_ROOMS?"));

  EXPECT_THAT(load_settings({.environment = {"TUTTI_PORT=tcp://x"}}, warnings).error().message,
              HasSubstr("TUTTI_PORT: port takes a whole number"));
}

TEST(OpenFiles, ALowLimitLowersMaxPlayersAndSaysSo) {
  const auto check_under = [](const std::string& limit) {
    return Process{{"prlimit", "--nofile=" + limit, program_path("tutti-server"), "--check-config",
                    "--set", "max_players=500"}}
        .await_exit();
  };
  EXPECT_THAT(check_under("1024").err, HasSubstr("max_players is 384 instead of 500"));
  EXPECT_EQ(check_under("1024:2048").err, "");

  std::vector<std::string> warnings;
  const Result<ServerSettings> loaded = load_settings({.max_open_files = 1024}, warnings);
  EXPECT_EQ(loaded->hub.max_connections, 384U);
  EXPECT_EQ(loaded->listener.max_pending_handshakes, 128U);
}

TEST_F(SettingsFile, WithoutTheBuiltInLevelsOnlyTheOperatorsAreOfferedAndThereMustBeOne) {
  std::vector<std::string> warnings;
  SettingsSources sources{.assignments = {"builtin_levels=false"}};
  EXPECT_THAT(load_settings(sources, warnings).error().message, HasSubstr("builtin_levels is off"));

  const std::string level = folder.write("mine.json", R"({"tutti": 1, "length": 60})");
  sources.assignments.push_back("levels=" + level);
  const std::vector only_mine = load_settings(sources, warnings)->hub.levels;
  ASSERT_EQ(only_mine.size(), 1U);
  EXPECT_EQ(only_mine[0]->summary.name, "mine");
  sources.assignments.emplace_back("builtin_levels=true");
  EXPECT_EQ(load_settings(sources, warnings)->hub.levels.at(0)->summary.name, "overture");
}

TEST_F(SettingsFile, OnlySomeChangesNeedARestart) {
  ASSERT_EQ(fault_of("name = 'x'\nport = 1\nhttp = false\nmax_players = 2"), "");
  EXPECT_THAT(changes_needing_restart({}, settings), ElementsAre("http", "port"));
}

TEST_F(SettingsFile, CheckingLooksAtTheDataFolderAndKeysAndMakesNothing) {
  const auto check = [](const std::filesystem::path& data, const std::string& setting) {
    return run_program("tutti-server", {"--check-config", "--data", data, "--set", setting});
  };
  EXPECT_EQ(check(folder.path() / "new/data", "name=x").status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "new"));

  const Finished under_a_file = check(folder.write("file", "") / "data", "name=x");
  EXPECT_EQ(under_a_file.status, 2);
  EXPECT_THAT(under_a_file.err, HasSubstr("file is not a folder"));
  EXPECT_THAT(check(folder.path(), "signing_key_file=" + (folder.path() / "none").string()).err,
              HasSubstr("cannot find the key file"));
  folder.write("server.key", "scribble");
  EXPECT_THAT(check(folder.path(), "name=x").err, HasSubstr("server.key is not a key file"));
}

}  // namespace
}  // namespace tutti
