#include "server/hosting/local_server.hpp"

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"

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

}  // namespace
}  // namespace tutti
