#include <fstream>

#include <gmock/gmock.h>

#include "client/profile/couch_people.hpp"
#include "client/profile/history.hpp"
#include "client/profile/saved_servers.hpp"
#include "client/profile/settings.hpp"
#include "protocol/link/address/known_servers.hpp"
#include "shared/core/key_pair.hpp"
#include "shared/level_io/load.hpp"
#include "shared/system/key_file.hpp"
#include "tests/compatibility/frozen.hpp"

namespace tutti {
namespace {

TEST_P(EachVersion, APlayersSettingsAreReadWhole) {
  std::vector<std::string> faults;
  const std::string kept = settings_text(load_settings(frozen / "profile/settings", faults));
  EXPECT_THAT(faults, testing::IsEmpty());
  std::ifstream lines{frozen / "profile/settings"};
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    EXPECT_THAT(kept, testing::HasSubstr(line + '\n'));
  }
  EXPECT_GT(count, GetParam() == 1 ? 10 : 4);  // Later versions write only what was changed.
}

TEST_P(EachVersion, APlayerKeepsTheirKeyServersAndResults) {
  std::string secret;
  std::ifstream{frozen / "profile/player.key"} >> secret;
  EXPECT_EQ(load_or_create_key(frozen / "profile/player.key")->secret().hex(), secret);

  std::vector<std::string> faults;
  const Invite met = load_settings(frozen / "profile/settings", faults).servers.at(0);
  const KnownServers known{frozen / "profile/known_servers"};
  EXPECT_FALSE(known.check(met.server, PublicKey{{1}}));
  EXPECT_TRUE(
      known.check(met.server, load_or_create_key(frozen / "data/server.key")->public_key()));

  const History history{frozen / "profile/history"};
  EXPECT_EQ(history.replays().size(), 1U);
  EXPECT_TRUE(history.best(load_level(frozen / "levels/short.json")->id));
}

TEST(Version2, APlayerKeepsTheirGuestsCommunitiesAndFavourites) {
  const Frozen frozen{2};
  std::string secret;
  std::ifstream{frozen / "profile/couch/1.key"} >> secret;
  EXPECT_EQ(CouchPeople{frozen / "profile/couch"}.key_of(1)->secret().hex(), secret);

  const std::vector<SavedServer> saved{
      {{{"example.org", 4000}, "", PublicKey{{7}}}, "Búhos de noche"}};
  std::vector<std::string> faults;
  using Kind = SavedServers::Kind;
  EXPECT_EQ(SavedServers(Kind::communities, frozen / "profile/communities").read(faults), saved);
  EXPECT_EQ(SavedServers(Kind::favourites, frozen / "profile/favourites").read(faults), saved);
}

}  // namespace
}  // namespace tutti
