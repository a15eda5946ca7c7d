#include "server/daemon/settings/settings.hpp"
#include "tests/server/daemon/threaded_server.hpp"

// Settings are read as people mean them, whether they come from a file, a variable or a flag.
namespace tutti {
namespace {

using testing::HasSubstr;

class TypedSettings : public testing::Test {
 protected:
  Result<ServerSettings> load(std::string_view toml, std::vector<std::string> variables = {},
                              std::vector<std::string> assignments = {}) {
    std::vector<std::string> warnings;
    assignments.insert(assignments.end(), {"builtin_levels=false", "levels=" + level.string()});
    return load_settings({folder.write("tutti.toml", toml), variables, assignments}, warnings);
  }
  std::string fault_of(std::string_view toml) {
    const Result<ServerSettings> loaded = load(toml);
    return loaded ? "" : loaded.error().message;
  }
  // Runs in the folder `work`, with `folder` as its home.
  [[nodiscard]] std::vector<std::string> server_command(std::vector<std::string> flags) const {
    std::filesystem::create_directory(folder.path() / "work");
    flags.insert(flags.begin(),
                 {"env", "--chdir", folder.path() / "work", "HOME=" + folder.path().string(),
                  program_path("tutti-server"), "--bind=127.0.0.1", "--port=0", "--http-port=0"});
    return flags;
  }

  ScratchFolder folder;
  std::filesystem::path level = folder.write("mine/bar.json", bar_level_json(1));
};

TEST_F(TypedSettings, ATildeIsTheHomeFolderInEveryPath) {
  const KeyPair signer = KeyPair::generate();
  folder.write("signing", signer.secret().hex());
  folder.write("password", "sesame");
  folder.write("tutti.toml", "data = \"~/tutti\"\nbuiltin_levels = false\nlevels = ['$HOME/mine']");
  Process server{server_command({"--config=~/tutti.toml", "--set", "password_file=~/password"}),
                 {"TUTTI_SIGNING_KEY_FILE=\"~/signing\"\r"}};
  EXPECT_THAT(server.await_line("listening"), HasSubstr(signer.public_key().hex()));
  EXPECT_TRUE(exists(folder.path() / "tutti/server.key"));
  EXPECT_TRUE(is_empty(folder.path() / "work"));
}

TEST_F(TypedSettings, APathThatMayMeanTwoFoldersOrNoneIsRefused) {
  folder.write("work/~/tutti/server.key", "");
  const Finished both = Process{server_command({"--data=~/tutti"})}.await_exit();
  EXPECT_EQ(both.status, 2);
  EXPECT_THAT(both.err, HasSubstr("may mean " + (folder.path() / "tutti").string()));
  EXPECT_THAT(fault_of("data = '~nobody-at-all/x'"), HasSubstr(":1: data: '~nobody-at-all/x'"));
  EXPECT_THAT(fault_of("data = '$STATE/x'"), HasSubstr("a variable other than $HOME"));
  EXPECT_EQ(load("data = './~/x'")->data_dir, "./~/x");
}

TEST_F(TypedSettings, ANumberMeansTheSameInQuotes) {
  const Result<ServerSettings> loaded = load(
      "max_players = \"20\"\n[[rooms]]\nname = 7\nlives = \"1\"\nspeed = '1.25'\n"
      "mode = 'coop'\ndrop_in = 'true'",
      {"TUTTI_MAX_ROOMS=\"21\"", "TUTTI_MAX_UPLOADS= 22\r"}, {"max_room_players='23'"});
  ASSERT_TRUE(loaded) << loaded.error().message;
  const HubConfig& hub = loaded->hub;
  EXPECT_EQ(
      std::tie(hub.max_connections, hub.max_rooms, hub.uploads.max_held, hub.max_room_members),
      std::tuple(20U, 21U, 22U, 23U));
  EXPECT_EQ(hub.standing_rooms.at(0).name, "7");
  EXPECT_EQ(
      hub.standing_rooms.at(0).settings,
      (RoomSettings{.options = {.mode = Mode::coop, .lives = 1, .speed = 125}, .drop_in = true}));
}

TEST_F(TypedSettings, AWrongValueIsShownAsItWasWritten) {
  const std::string room = "[[rooms]]\nname = 'A'\n";
  EXPECT_THAT(fault_of(room + "lives = 'many'"), HasSubstr(":3: lives takes a whole number"));
  EXPECT_THAT(fault_of(room + "lives = 1.5"), HasSubstr("not '1.5'"));
  EXPECT_THAT(fault_of(room + "speed = nan"), HasSubstr(":3: speed takes a number"));
  EXPECT_THAT(fault_of(room + "drop_in = 1"), HasSubstr("true or false, not '1'"));
  EXPECT_THAT(fault_of("password = 0x10"), HasSubstr("put it in quotes"));
  EXPECT_THAT(fault_of("password = 1_000"), HasSubstr("put it in quotes"));
  EXPECT_EQ(load("password = 1234")->hub.password, "1234");
}

TEST_F(TypedSettings, AStrayEmptyEntryNeverOpensTheAllowList) {
  const std::string key = KeyPair::generate().public_key().hex();
  EXPECT_EQ(load("allow = ['" + key + "', '']")->hub.allowed_keys.size(), 1U);
  EXPECT_EQ(load("", {"TUTTI_ALLOW=" + key + ", ,"})->hub.allowed_keys.size(), 1U);
  EXPECT_EQ(load("allow = ['" + key + "']", {"TUTTI_ALLOW="})->hub.allowed_keys.size(), 0U);
}

TEST_F(TypedSettings, NewBoardsListsWhatMayOpenOne) {
  EXPECT_EQ(load("")->hub.new_boards, NewBoards{});
  const std::string toml = "new_boards = ['uploads', 'early_ends']";
  EXPECT_EQ(load(toml)->hub.new_boards, (NewBoards{.uploads = true, .early_ends = true}));
  EXPECT_EQ(load(toml, {}, {"new_boards=", "new_boards=chosen_seeds"})->hub.new_boards,
            NewBoards{.chosen_seeds = true});
  EXPECT_THAT(changes_needing_restart({}, *load(toml)), testing::IsEmpty());
  EXPECT_THAT(fault_of("new_boards = ['seeds']"), HasSubstr("'chosen_seeds', 'early_ends' and"));
}

TEST_F(TypedSettings, AnOversizeFileIsWrongUsage) {
  const std::string file = folder.write("big.toml", std::string((1 << 20) + 1, '#'));
  EXPECT_EQ(run_program("tutti-server", {"--check-config", "--config", file}).status, 2);
}

TEST_F(TypedSettings, APasswordFileIsOneLineHoweverItWasSaved) {
  const std::string toml = "password_file = '" + (folder.path() / "password").string() + "'";
  for (const char* saved : {"open sesame", "open sesame\n", "\uFEFFopen sesame \r\n\r\n"}) {
    folder.write("password", saved);
    EXPECT_EQ(load(toml)->hub.password, "open sesame");
  }
  EXPECT_THAT(fault_of(toml + "\npassword = 'x'"), HasSubstr("both set"));
  for (const auto& [saved, fault] : {std::pair{"", "is empty"},
                                     {"\n", "is empty"},
                                     {"sesame\nsesame", "more than one line"},
                                     {"\xff\xfesesame", "UTF-8"}}) {
    folder.write("password", saved);
    EXPECT_THAT(fault_of(toml),
                testing::AllOf(HasSubstr(fault), testing::Not(HasSubstr("sesame"))));
  }
}

TEST_F(TypedSettings, APasswordFileIsReadAgainByAReload) {
  const std::string file = folder.write("password", "first\n");
  const ThreadedServer server{{{"bar", bar_level_json(1)}}, "", {"password_file=" + file}};
  EXPECT_FALSE(Guest(server, "Eve").is_in_room());
  EXPECT_TRUE(Guest(server, "Ada", {.password = "first"}).is_in_room());
  folder.write("password", "second\n");
  ASSERT_EQ(server.admin({"reload"}).status, 0);
  std::filesystem::remove(file);
  EXPECT_EQ(server.admin({"reload"}).status, 1);
  EXPECT_FALSE(Guest(server, "Eve", {.password = "first"}).is_in_room());
  EXPECT_TRUE(Guest(server, "Bob", {.password = "second"}).is_in_room());
}

}  // namespace
}  // namespace tutti
