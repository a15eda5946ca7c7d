#include "server/host/local_server.hpp"

#include <gmock/gmock.h>

#include "shared/level_io/load.hpp"
#include "shared/system/files.hpp"
#include "tests/server/daemon/operator_rig.hpp"

namespace tutti {
namespace {

TEST(LocalServer, TwoGamesShareAProfileAndOpenNoAdminSocket) {
  const ScratchFolder profile;
  const HostedServerOptions options{
      .data_dir = profile.path(), .bind = IpAddress::parse("127.0.0.1"), .port = 0};
  const auto first = LocalServer::start(options);
  const auto second = LocalServer::start(options);
  ASSERT_TRUE(first) << first.error().message;
  ASSERT_TRUE(second) << second.error().message;
  EXPECT_EQ((*first)->key(), (*second)->key());
  EXPECT_FALSE(std::filesystem::exists(profile.path() / "admin.sock"));
}

// Plays a match alone, and gives whether it was saved, or why the player was refused.
Result<bool> play_alone_in(const std::filesystem::path& data_dir, const KeyPair& key) {
  const ScratchFolder folder;
  const Result<LoadedLevel> level = load_level(folder.write("bar.json", bar_level_json(1)));
  const auto server = LocalServer::start(LocalServerOptions{data_dir, *level});
  if (!server) return server.error();
  EventLoop loop;
  LevelCache levels;
  OnlineClient client{loop, {.server = (*server)->address(), .identity = key}, levels};
  ClientSession& session = client.session();
  session.join((*server)->room());
  bool has_readied = false;
  await_that([&] {
    loop.poll();
    client.update();
    if (session.level() && !std::exchange(has_readied, true)) session.request(Request::ready);
    return session.failure() || (session.match() != nullptr && session.match()->end() != nullptr);
  });
  if (const std::optional<Error>& failure = session.failure()) return *failure;
  return session.match()->end()->saved;
}

TEST(LocalServer, APlayerPlaysInAFolderThatCannotBeMade) {
  const ScratchFolder profile;
  const Result<bool> saved = play_alone_in(profile.write("file", "") / "data", KeyPair::generate());
  ASSERT_TRUE(saved) << saved.error().message;
  EXPECT_FALSE(*saved);
}

TEST(LocalServer, ADamagedFolderStopsNoPlayAndKeepsTheBansThatCanBeRead) {
  const ScratchFolder profile;
  const KeyPair banned = KeyPair::generate();
  profile.write("server.key", "scribble");
  profile.write("tutti.db", std::string(8192, 'x'));
  profile.write("decisions.tsv",
                "1\tban\tban\t" + banned.public_key().hex() + "\tAda\t5\t\t\tspam\n");
  const Result<bool> saved = play_alone_in(profile.path(), KeyPair::generate());
  ASSERT_TRUE(saved) << saved.error().message;
  EXPECT_TRUE(*saved);
  const Result<bool> refused = play_alone_in(profile.path(), banned);
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, testing::HasSubstr("banned"));
  EXPECT_EQ(text_of(*read_file(profile.path() / "server.key", 100)), "scribble");
}

}  // namespace
}  // namespace tutti
