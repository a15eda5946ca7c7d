#include "tests/server/daemon/threaded_server.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class AdminTarget : public testing::Test {
 protected:
  void expect_ambiguous(const std::vector<std::string>& command) const {
    const json bans_before = admin_json(server, {"bans"});
    const Finished run = server.admin(command);
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("is ambiguous"));
    EXPECT_EQ(admin_json(server, {"bans"}), bans_before);
  }

  ThreadedServer server{{{"bar", bar_level_json(1)}}};
  const KeyPair ada_key = KeyPair::generate();
  const KeyPair mimic_key = KeyPair::generate();
  const std::string ada_hex = ada_key.public_key().hex();
  const std::string mimic_hex = mimic_key.public_key().hex();
};

TEST_F(AdminTarget, ANameThatIsARangeNeedsAWordEvenAfterItsBearerHasLeft) {
  const Guest mimic{server, "127.0.0.0/8", {mimic_key}};
  expect_ambiguous({"ban", "127.0.0.0/8"});
  EXPECT_EQ(admin_json(server, {"ban", "127.0.0.0/8", "--as", "name"})["target"], mimic_hex);
  EXPECT_TRUE(Guest(server, "Ada").is_in_room());

  expect_ambiguous({"ban", "127.0.0.0/8"});
  EXPECT_EQ(admin_json(server, {"ban", "127.0.0.0/8", "--as", "address"})["target"], "127.0.0.0/8");
  expect_ambiguous({"unban", "127.0.0.0/8"});
  EXPECT_THAT(server.admin({"unban", "127.0.0.0/8", "--as", "name"}).err,
              HasSubstr("it was the name of " + mimic_hex));
  EXPECT_EQ(server.admin({"unban", "127.0.0.0/8", "--as", "address"}).status, 0);
  EXPECT_THAT(server.admin({"ban", "Ada", "--as", "nick"}).err, HasSubstr("name, key or address"));
}

TEST_F(AdminTarget, SoDoesSuchANameOnTheLeaderboardsAfterARestart) {
  ASSERT_EQ(Guest(server, "0.0.0.0/0").play().rank, 1);
  server.start();
  expect_ambiguous({"ban", "0.0.0.0/0"});
}

TEST_F(AdminTarget, ANameThatIsAFingerprintNeedsAWord) {
  const std::string fingerprint = ada_hex.substr(0, 16);
  const Guest ada{server, "Ada", {ada_key}};
  const Guest mimic{server, fingerprint, {mimic_key}};
  for (const char* verb : {"kick", "ban", "unban"}) expect_ambiguous({verb, fingerprint});
  EXPECT_EQ(admin_json(server, {"ban", fingerprint, "--as", "key"})["target"], ada_hex);
  expect_ambiguous({"ban", fingerprint});
  EXPECT_EQ(admin_json(server, {"kick", fingerprint, "--as", "name"})["key"], mimic_hex);
}

TEST_F(AdminTarget, TwinsAreToldApartByTheirKeys) {
  const Guest ada{server, "Twin", {ada_key}};
  const Guest mimic{server, "Twin", {mimic_key}};
  expect_ambiguous({"kick", "Twin"});
  expect_ambiguous({"ban", "Twin", "--as", "name"});
  EXPECT_THAT(server.admin({"kick", "Twin"}).err, HasSubstr(ada_hex));
  EXPECT_EQ(server.admin({"kick", "nobody"}).err, "error: no player here is 'nobody'\n");
  EXPECT_EQ(admin_json(server, {"kick", ada_hex.substr(0, 7)})["key"], ada_hex);
  EXPECT_EQ(admin_json(server, {"kick", "Twin"})["key"], mimic_hex);
}

TEST_F(AdminTarget, ABanOfAllOfIpv6LetsIpv4In) {
  for (const char* range : {"::/0", "::/64", "::ffff:0:0/95"}) {
    ASSERT_EQ(server.admin({"ban", range}).status, 0);
  }
  EXPECT_TRUE(Guest(server, "Ada").is_in_room());
  EXPECT_EQ(admin_json(server, {"ban", "::ffff:0:0/96"})["target"], "0.0.0.0/0");
  EXPECT_FALSE(Guest(server, "Bob").is_in_room());
}

}  // namespace
}  // namespace tutti
