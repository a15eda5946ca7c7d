#include <fstream>

#include <gmock/gmock.h>

#include "client/screens/state/history.hpp"
#include "client/screens/state/settings.hpp"
#include "protocol/link/known_servers.hpp"
#include "shared/core/key_pair.hpp"
#include "tests/compatibility/frozen.hpp"

namespace tutti {
namespace {

TEST(Version1, APlayersSettingsAreReadWhole) {
  const Frozen frozen;
  std::vector<std::string> faults;
  const std::string kept = settings_text(load_settings(frozen / "profile/settings", faults));
  EXPECT_THAT(faults, testing::IsEmpty());
  std::ifstream lines{frozen / "profile/settings"};
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    EXPECT_THAT(kept, testing::HasSubstr(line + '\n'));
  }
  EXPECT_GT(count, 10);
}

TEST(Version1, APlayerKeepsTheirKeyServersAndResults) {
  const Frozen frozen;
  std::string secret;
  std::ifstream{frozen / "profile/player.key"} >> secret;
  EXPECT_EQ(KeyPair::load_or_create(frozen / "profile/player.key")->secret().hex(), secret);

  std::vector<std::string> faults;
  const Invite met = load_settings(frozen / "profile/settings", faults).servers.at(0);
  const KnownServers known{frozen / "profile/known_servers"};
  EXPECT_FALSE(known.check(met.server, PublicKey{{1}}));
  EXPECT_TRUE(
      known.check(met.server, KeyPair::load_or_create(frozen / "data/server.key")->public_key()));

  const History history{frozen / "profile/history"};
  EXPECT_EQ(history.replays().size(), 1U);
  EXPECT_TRUE(history.best(load_level(frozen / "levels/short.json")->id));
}

}  // namespace
}  // namespace tutti
