#include "server/community/centre/directory.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "protocol/link/server_list.hpp"
#include "protocol/link/stream/stream_limits.hpp"
#include "shared/core/random.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

class Directory : public testing::Test {
 protected:
  static Caller caller(std::uint64_t number, Trust trust = Trust::trusted,
                       const std::string& from = "192.0.2.1") {
    return {{{}, number}, {}, *IpAddress::parse(from), trust};
  }

  static Announcement news_of(std::uint64_t number, std::vector<AnnouncedRoom> rooms = {}) {
    const HubSnapshot hub{
        .name = std::to_string(number), .max_players = 10, .max_rooms = 4, .levels = {{"one"}}};
    return {listing_of(hub, {"", static_cast<std::uint16_t>(2000 + number)}, {}), false,
            std::move(rooms)};
  }

  // Announces it, lets its probe succeed, and announces it again.
  Result<std::vector<GivenCode>> enlist(const Caller& who, const Announcement& news) {
    if (auto taken = directory.announce(who, news, now); !taken) return taken;
    for (const ListingProbe& probe : directory.take_probes())
      directory.probed(probe, who.from, now);
    directory.hear_from(who.id, now);
    return directory.announce(who, news, now);
  }

  std::string refuge_for(const WantRefuge& want) {
    const std::optional<RoomFound> found = directory.find_refuge(caller(0).id, want, now);
    return found ? found->server.name + "/" + found->room : "none";
  }

  Instant now{1h};
  ObjectionCounts objections;
  ServerDirectory directory{objections};
};

TEST_F(Directory, ListsAServerOnlyOnceItIsFoundAndDropsItWhenItFallsSilent) {
  const Announcement news = news_of(1, {{1, "room"}});
  EXPECT_TRUE(directory.announce(caller(1), news, now)->empty());
  EXPECT_EQ(directory.listed(), 0U);
  const RoomCode code = enlist(caller(1), news)->at(0).code;
  const auto stays = [](const Caller&) { return true; };
  directory.sweep(stays, now + 45s);
  EXPECT_EQ(directory.find(code)->server.address.text(), "192.0.2.1:2001");
  directory.sweep(stays, now + 46s);
  EXPECT_TRUE(directory.list().empty() && !directory.find(code));
}

TEST_F(Directory, AServerThatMovesIsProbedAgainAndOneThatRestartsReplacesItself) {
  ASSERT_TRUE(enlist(caller(1), news_of(1)));
  ASSERT_TRUE(enlist(caller(2), news_of(1)));
  EXPECT_EQ(directory.listed(), 1U);
  ASSERT_TRUE(directory.announce(caller(2), news_of(9), now));
  EXPECT_EQ(directory.listed(), 0U);
}

TEST_F(Directory, StrangersAreLimitedForEachAddressAndCannotChooseTheirCodes) {
  const RoomCode wanted = *RoomCode::parse("KQ7-M2X");
  for (std::uint64_t number = 0; number < ServerDirectory::kMaxStrangersOfOneAddress; ++number) {
    EXPECT_NE(enlist(caller(number, Trust::stranger, fmt::format("2001:db8::{}", number)),
                     news_of(number, {{1, "room", false, wanted}}))
                  ->at(0)
                  .code,
              wanted);
  }
  EXPECT_THAT(enlist(caller(20, Trust::stranger, "2001:db8::20"), news_of(20)).error().message,
              testing::HasSubstr("from one address"));
  EXPECT_EQ(objections.by_name()["list_full"], 1U);
  EXPECT_EQ(
      enlist(caller(21, Trust::trusted, "2001:db8::20"), news_of(21, {{1, "room", false, wanted}}))
          ->at(0)
          .code,
      wanted);
  EXPECT_NE(enlist(caller(22), news_of(22, {{1, "room", false, wanted}}))->at(0).code, wanted);
}

TEST_F(Directory, ANewRoomOfAnOldNameHasANewCode) {
  const RoomCode first = enlist(caller(1), news_of(1, {{1, "main"}}))->at(0).code;
  EXPECT_EQ(enlist(caller(1), news_of(1, {{1, "main"}}))->at(0).code, first);
  EXPECT_NE(enlist(caller(1), news_of(1, {{2, "main"}}))->at(0).code, first);
  EXPECT_FALSE(directory.find(first));
}

TEST_F(Directory, ARetiringServerKeepsItsCodesButIsShownOnlyWhileNoOtherHasRoom) {
  Announcement old = news_of(1, {{1, "main"}});
  old.retiring = true;
  const RoomCode code = enlist(caller(1), old)->at(0).code;
  Announcement fresh = news_of(2);
  fresh.server.players = 10;
  ASSERT_TRUE(enlist(caller(2), fresh));
  EXPECT_EQ(directory.list().size(), 2U);
  fresh.server.players = 9;
  ASSERT_TRUE(enlist(caller(2), fresh));
  EXPECT_THAT(directory.list(), testing::ElementsAre(testing::Field(&ListedServer::name, "2")));
  EXPECT_TRUE(directory.find(code));
  EXPECT_EQ(refuge_for({{1, "ours"}, 1}), "2/ours");
}

TEST_F(Directory, ARefugeIsTrustedOpenAliveAndHasRoom) {
  const auto refuge_on = [&](const std::function<void(Announcement&)>& change,
                             Trust trust = Trust::trusted) {
    Announcement news = news_of(1);
    change(news);
    directory.withdraw(caller(1).id);
    EXPECT_TRUE(enlist(caller(1, trust), news));
    return refuge_for({{1, "ours"}, 4});
  };
  EXPECT_EQ(refuge_on([](Announcement&) {}, Trust::stranger), "none");
  EXPECT_EQ(refuge_on([](Announcement& news) { news.draining = true; }), "none");
  EXPECT_EQ(refuge_on([](Announcement& news) { news.server.locked = true; }), "none");
  EXPECT_EQ(refuge_on([](Announcement& news) { news.server.players = 7; }), "none");
  EXPECT_EQ(refuge_on([](Announcement& news) { news.server.rooms_to_spare = 0; }), "none");
  EXPECT_EQ(refuge_on([](Announcement& news) { ++news.server.protocol_version; }), "none");
  EXPECT_EQ(refuge_on([](Announcement& news) { news.rooms = {{1, "ours"}}; }), "1/ours 2");
  EXPECT_EQ(refuge_for({{2, "ours"}, 4}), "1/ours 3");
  EXPECT_EQ(refuge_for({{3, "theirs"}, 4}), "none") << "eight are on their way already";
  now += ServerDirectory::kRecent;
  EXPECT_EQ(refuge_for({{4, "small"}, 1}), "none");
}

TEST_F(Directory, ARoomMovesToWhereItsLevelsAreAndAStandingRoomJoinsItsTwin) {
  Announcement fuller = news_of(2, {{1, "Open", true}});
  fuller.server.levels = {"one", "two"};
  fuller.server.players = 5;
  ASSERT_TRUE(enlist(caller(1), news_of(1)) && enlist(caller(2), fuller));
  EXPECT_EQ(refuge_for({{1, "a"}, 1, {"one"}}), "1/a");
  EXPECT_EQ(refuge_for({{2, "b"}, 1, {"two"}}), "2/b");
  EXPECT_EQ(refuge_for({{3, "Open", true}, 1, {"one"}}), "2/Open");
}

TEST_F(Directory, TheFullestListFitsAConnectionsQueueAndCanBeRead) {
  Random random{1};
  const auto next = [&](std::size_t size) {
    std::string text(size, ' ');
    for (char& letter : text) letter = static_cast<char>(random.whole('!', '~'));
    return text;
  };
  for (std::uint64_t number = 0; number < kMaxListedServers; ++number) {
    Announcement news = news_of(number);
    news.server.name = next(kMaxLabelBytes);
    for (std::size_t i = 0; i <= kMaxLevelsShown; ++i)
      news.server.levels.push_back(next(kMaxShownTitleBytes + 1));
    for (std::size_t i = 0; i < kMaxOpenRoomsShown; ++i)
      news.server.open_rooms.push_back({next(kMaxLabelBytes), next(kMaxShownTitleBytes), next(32)});
    ASSERT_TRUE(directory.announce(caller(number, Trust::own), news, now));
  }
  EXPECT_FALSE(enlist(caller(kMaxListedServers), news_of(kMaxListedServers)));
  const ServerList list{"Owls", directory.list()};
  const Bytes encoded = encode_server_list(list);
  EXPECT_LT(encoded.size(), StreamLimits{}.max_queued_bytes * 3 / 4);
  EXPECT_TRUE(*decode_server_list(encoded) == list);
}

}  // namespace

}  // namespace tutti
