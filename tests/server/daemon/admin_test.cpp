#include <sys/socket.h>
#include <sys/un.h>

#include "protocol/link/linux/admin_address.hpp"
#include "protocol/link/socket.hpp"
#include "tests/server/daemon/threaded_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

std::string raw_admin_answer(const ServerUnderTest& server, const std::string& request) {
  const AdminAddress place{server.data()};
  sockaddr_un address{.sun_family = AF_UNIX};
  place.path().copy(address.sun_path, sizeof address.sun_path - 1);
  const Socket socket{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  EXPECT_EQ(
      ::connect(socket.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
      0);
  ::send(socket.descriptor(), request.data(), request.size(), MSG_NOSIGNAL);
  std::string answer(4096, '\0');
  const ssize_t size = ::recv(socket.descriptor(), answer.data(), answer.size(), MSG_WAITALL);
  return answer.substr(0, std::max<ssize_t>(size, 0));
}

TEST(Admin, SeesTalksToAndKicksPlayers) {
  const ThreadedServer server{{{"bar", bar_level_json(1)}}, "rooms = ['Open']"};
  Guest ada{server, "Ada"};
  EXPECT_EQ(admin_json(server, {"status"})["players"], 1);
  EXPECT_EQ(admin_json(server, {"status"})["key"], server.key());
  EXPECT_THAT(server.admin({"rooms"}).out, testing::ContainsRegex("Open +bar.*\nmain +bar"));
  EXPECT_THAT(server.admin({"players"}).out,
              testing::ContainsRegex("127.0.0.1 +waiting.*main +Ada"));

  EXPECT_EQ(admin_json(server, {"say", "Back in five"})["told"], 1);
  ada.run_until([&] {
    return std::ranges::count(ada.session().chat(), "Back in five", &ChatLine::text) > 0;
  });
  EXPECT_THAT(server.admin({"say", "Hello", "--room", "none"}).err, HasSubstr("no room 'none'"));

  EXPECT_EQ(server.admin({"kick", "Bob"}).status, 1);
  EXPECT_EQ(server.admin({"kick", "Ada", "--reason", "bedtime"}).status, 0);
  EXPECT_THAT(ada.await_refusal(), HasSubstr("bedtime"));
}

TEST(Admin, BansOutliveTheServerUntilTheyAreLifted) {
  ThreadedServer server{{{"bar", bar_level_json(1)}}};
  const KeyPair key = KeyPair::generate();
  Guest ada{server, "Ada", {key}};
  EXPECT_EQ(admin_json(server, {"ban", "Ada", "--reason", "spam"})["target"],
            key.public_key().hex());
  EXPECT_THAT(ada.await_refusal(), HasSubstr("you are banned from this server: spam"));
  EXPECT_EQ(server.admin({"ban", "127.0.0.0/8", "--for", "3d"}).status, 0);

  server.start();
  EXPECT_THAT(Guest(server, "Bob").await_refusal(),
              HasSubstr("address is banned from this server for 3 days"));
  EXPECT_EQ(admin_json(server, {"bans"})["bans"].size(), 2U);
  EXPECT_EQ(server.admin({"unban", "127.0.0.0/8"}).status, 0);
  EXPECT_THAT(Guest(server, "Eve", {key}).await_refusal(), HasSubstr("spam"));

  // A moderator's ban goes to the database, not through the socket.
  const KeyPair other = KeyPair::generate();
  Guest bob{server, "Bob", {other}};
  ASSERT_TRUE(bob.is_in_room());
  run_program("tuttictl",
              {"ban", other.public_key().hex(), "--reason", "aimbot", "--data", server.data()});
  EXPECT_THAT(bob.await_refusal(), HasSubstr("aimbot"));
}

TEST(Admin, ABanOfACenturyLastsThatLong) {
  ThreadedServer server{{{"bar", bar_level_json(1)}}};
  ASSERT_EQ(server.admin({"ban", "127.0.0.1", "--for", "36525d"}).status, 0);
  const nlohmann::json ban = admin_json(server, {"bans"})["bans"][0];
  const auto year_of = [&](const char* field) { return std::stoi(ban[field].get<std::string>()); };
  EXPECT_NEAR(year_of("until") - year_of("since"), 100, 1);
}

TEST(Admin, ADrainLetsAMatchFinishAndStartsNoOtherUntilItIsEnded) {
  ThreadedServer server{{{"bar", bar_level_json(1)}}};
  Guest ada{server, "Ada"};
  ada.start_match();
  EXPECT_EQ(server.admin({"drain"}).status, 0);
  EXPECT_TRUE(server.control().status()->is_draining());
  ada.await_rank();
  EXPECT_EQ(ada.session().match()->end()->result.ticks, Tick{60});

  ada.session().request(Request::start);
  EXPECT_THAT(ada.await_refusal(), HasSubstr("clos"));
  EXPECT_THAT(Guest(server, "Bob").await_refusal(), HasSubstr("clos"));
  EXPECT_EQ(server.admin({"resume"}).status, 0);
  EXPECT_TRUE(Guest(server, "Bob").is_in_room());
}

TEST(Admin, ABadRequestIsRefusedAndTheNextIsAnswered) {
  const ThreadedServer server;
  for (const std::string& line : {std::string{"\xff{"}, std::string{"[]"}, std::string(9000, '['),
                                  std::string{R"({"command": 7})"}}) {
    EXPECT_THAT(raw_admin_answer(server, line + "\n"), HasSubstr("has no command"));
  }
  EXPECT_EQ(raw_admin_answer(server, std::string(kMaxAdminRequestBytes + 1, ' ')), "");
  EXPECT_THAT(server.admin({"ban", "192.0.2.0/33"}).err, HasSubstr("192.0.2.0/33"));
  EXPECT_THAT(server.admin({"unban", "192.0.2.1"}).err, HasSubstr("192.0.2.1"));
  EXPECT_THAT(server.admin({"withdraw", "abc"}).err, HasSubstr("64 hex digits"));
  EXPECT_EQ(admin_json(server, {"bans"})["bans"], json::array());
}

}  // namespace
}  // namespace tutti
