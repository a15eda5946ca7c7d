#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/reach/code_search.hpp"
#include "client/reach/known_communities.hpp"
#include "client/reach/server_choice.hpp"
#include "protocol/link/server_list.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

FoundServer found_server(const std::string& name, int people = 0, int bots = 0) {
  ListedServer server = listing_of({.name = name, .max_players = 100, .max_rooms = 8}, {name}, {});
  server.ranked = true;
  server.players = people + bots;
  server.bots = bots;
  if (server.players > 0)
    server.open_rooms = {{"room of " + name, "Überlevel", "coop", server.players, bots, 16}};
  return {invite_to(server), name, server, 20ms, "owls"};
}

std::string name_of(const FoundServer* server) { return server != nullptr ? server->name : "none"; }

TEST(QuickPlay, GoesWhereThePeopleAreUnlessItCouldNotPlayThere) {
  const std::vector<FoundServer> others{found_server("bots", 0, 9), found_server("pair", 2)};
  const auto choice_beside = [&](const std::function<void(FoundServer&)>& change) {
    std::vector<FoundServer> all = others;
    change(all.emplace_back(found_server("crowd", 5)));
    return name_of(server_for_quick_play(all));
  };
  EXPECT_EQ(choice_beside([](FoundServer&) {}), "crowd");
  EXPECT_EQ(choice_beside([](FoundServer& crowd) { crowd.details->locked = true; }), "pair");
  EXPECT_EQ(choice_beside([](FoundServer& crowd) { crowd.details->ranked = false; }), "pair");
  EXPECT_EQ(choice_beside([](FoundServer& crowd) { crowd.details->max_players = 5; }), "pair");
  EXPECT_EQ(choice_beside([](FoundServer& crowd) { crowd.details->open_rooms[0].capacity = 5; }),
            "pair");
  EXPECT_EQ(choice_beside([](FoundServer& crowd) { ++crowd.details->protocol_version; }), "pair");
  EXPECT_EQ(choice_beside([](FoundServer& crowd) { crowd.ping.reset(); }), "pair");
  EXPECT_EQ(room_for_quick_play(others[1]), "room of pair");
  EXPECT_EQ(name_of(server_for_quick_play({})), "none");
}

TEST(QuickPlay, ThoseWhoFindNobodyMeetWhateverTheOrderOfTheirLists) {
  std::vector<FoundServer> one{found_server("a"), found_server("b")};
  std::vector<FoundServer> other{one[1], one[0]};
  one[0].ping = other[0].ping = 5ms;
  EXPECT_EQ(name_of(server_for_quick_play(one)), name_of(server_for_quick_play(other)));
  EXPECT_EQ(room_for_quick_play(one[0]), "Quick play");
}

TEST(HostingElsewhere, NeedsACommunitysServerThatTakesTheLevel) {
  std::vector<FoundServer> all{found_server("plain"), found_server("small"),
                               found_server("nearby")};
  all[1].details->max_upload_bytes = 100;
  all[2].details->max_upload_bytes = 1000;
  all[2].community.clear();
  EXPECT_EQ(name_of(server_to_host_on(all, 0)), "small");
  EXPECT_EQ(name_of(server_to_host_on(all, 100)), "small");
  EXPECT_EQ(name_of(server_to_host_on(all, 101)), "none");
  all[1].details->ranked = false;
  EXPECT_EQ(name_of(server_to_host_on(all, 100)), "none");
  all[1].details->ranked = true;
  all[1].details->rooms_to_spare = 0;
  EXPECT_EQ(name_of(server_to_host_on(all, 0)), "plain");
}

TEST(Searching, TakesEveryWordInAnyCase) {
  const FoundServer server = found_server("north", 1);
  for (const char* words : {"", "NORTH", " owls  north ", "ÜBER"})
    EXPECT_TRUE(matches_search(server, words)) << words;
  EXPECT_FALSE(matches_search(server, "north south"));
}

TEST(SavedServers, ReadAnEditedFileAndKeepWhatTheyCannotUse) {
  const ScratchFolder folder;
  const std::string key(64, 'a');
  const SavedServers saved{
      SavedServers::Kind::communities,
      folder.write("communities", "\uFEFF# mine\r\n\r\n  tutti://Example.org/#" + key +
                                      "\tNight  owls \r\nexample.net\r\n")};
  std::vector<std::string> faults;
  const std::vector<SavedServer> read = saved.read(faults);
  ASSERT_EQ(
      read,
      (std::vector<SavedServer>{{{{"example.org"}, "", PublicKey::parse(key)}, "Night  owls"}}));
  EXPECT_THAT(faults, testing::ElementsAre(testing::ContainsRegex("line 4 .*its key")));

  for (std::uint8_t number = 1; number < SavedServers::kMaxCommunities; ++number) {
    ASSERT_TRUE(saved.add({{{"localhost"}, "", PublicKey{{number}}}, "two\nlines"}));
  }
  EXPECT_THAT(saved.add({{{"localhost"}, "", PublicKey{}}, "more"}).error().message,
              HasSubstr("limit of 16"));
  ASSERT_TRUE(saved.remove(read[0].invite));
  faults.clear();
  EXPECT_EQ(saved.read(faults).size(), SavedServers::kMaxCommunities - 1);
  EXPECT_EQ(faults.size(), 1U);
}

NamedServer named(const RunningServer& server, const std::string& name) {
  return {name, {"127.0.0.1", server.port()}, *PublicKey::parse(server.key())};
}

TEST(KnownCommunities, FollowACentreToANewAddressOnlyOnceItAnswersThere) {
  const RunningServer centre{{{"bar", bar_level_json(1)}}, {"--set", "name=Owls"}};
  const RunningServer impostor{{{"bar", bar_level_json(1)}}};
  const ScratchFolder folder;
  KnownCommunities known{folder.path() / "communities"};
  const auto port_after_meeting = [&](std::uint16_t port) {
    NamedServer claimed = named(centre, "Owls");
    claimed.address.port = port;
    EXPECT_TRUE(known.meet(claimed));
    while (known.is_checking() && known.update()) std::this_thread::sleep_for(2ms);
    std::vector<std::string> faults;
    return known.saved().read(faults).at(0).invite.server.port;
  };
  EXPECT_EQ(port_after_meeting(1), 1);
  EXPECT_EQ(port_after_meeting(centre.port()), centre.port());
  EXPECT_EQ(port_after_meeting(impostor.port()), centre.port());
}

Result<Invite> search_for(const std::string& typed, const std::vector<SavedServer>& communities) {
  CodeSearch search{typed, communities};
  while (!search.poll()) std::this_thread::sleep_for(2ms);
  return *search.poll();
}

TEST(CodeSearch, FindsTheRoomInWhicheverCommunityHasItAndNamesThoseThatDoNot) {
  const RunningServer without{{{"bar", bar_level_json(1)}}};
  const RunningServer with{{{"bar", bar_level_json(1)}},
                           {"--set", "listed=true", "--set", "rooms=Open"}};
  std::string code;
  while (code.empty())
    code = nlohmann::json::parse(with.admin({"rooms", "--json"}).out)["rooms"][0]["code"];
  const SavedServer gone{{{"127.0.0.1", 1}, "", PublicKey{}}, "Gone"};
  const SavedServer other{invite_to(named(without, "")), "Other"};

  EXPECT_EQ(*search_for(code, {gone, other, {invite_to(named(with, "")), "Ours"}}),
            invite_to(named(with, ""), "Open"));
  // With a space it cannot be a machine's name, so none is looked up.
  EXPECT_THAT(search_for(code.replace(3, 1, " "), {gone, other}).error().message,
              testing::ContainsRegex("Gone: .*refused.*Other: no room has the code"));
}

}  // namespace

}  // namespace tutti
