#include <csignal>

#include "protocol/link/server_list.hpp"
#include "protocol/link/stream/server_connection.hpp"
#include "server/community/centre/centre.hpp"
#include "server/community/member/centre_line.hpp"
#include "tests/server/community/community_rig.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

class Listing : public CommunityRig {};

TEST_F(Listing, ShowsListedMembersInOneFormEverywhereUntilTheySayGoodbye) {
  const std::string name = R"(<b>"North"</b> %s {} \n)";
  RunningServer& north = add_member(name, {"listed=true", "max_upload_mib=1"});
  const RunningServer& unlisted = add_member("Unlisted");
  Guest guest{north, "Ada", {.room = "ours"}};
  guest.run_until([&] { return !listed()[0]["open_rooms"].empty(); });

  const json servers = listed();
  ASSERT_EQ(servers.size(), 1U);
  const std::string identity = admin_json(north, {"status"})["identity"];
  EXPECT_EQ(servers[0]["name"], name);
  EXPECT_EQ(servers[0]["invite"], "tutti://" + north.address() + "/#" + identity);
  EXPECT_EQ(servers[0]["players"], 1);
  EXPECT_EQ(servers[0]["ranked"], true);
  EXPECT_EQ(servers[0]["max_upload_bytes"], 1 << 20);
  EXPECT_EQ(servers[0]["open_rooms"][0]["invite"],
            "tutti://" + north.address() + "/ours#" + identity);
  for (const std::string& asked : {centre->address(), unlisted.address()}) {
    EXPECT_TRUE(comes_true([&] {
      return json::parse(run_program("tuttictl", {"servers", "--connect", asked, "--json"})
                             .out)["servers"] == servers;
    }));
  }
  EXPECT_EQ(guest.session().server()->community,
            (NamedServer{"Owls", {"", centre->port()}, *PublicKey::parse(centre->key())}));

  north.process().signal(SIGINT);
  ASSERT_EQ(north.process().await_exit().status, 0);
  EXPECT_TRUE(comes_true([&] { return metric("listed_servers") == 0; }));
}

TEST_F(Listing, AServerThatStandsAloneIsNoCommunityButMayListItself) {
  const RunningServer alone{levels};
  EXPECT_FALSE(Guest(alone, "Ada").session().server()->community);
  EXPECT_EQ(run_program("tuttictl", {"servers", "--connect", alone.address(), "--json"}).out,
            "{\"servers\":[]}\n");

  start_centre(
      {"listed=true", "public_address=Play.Example.org", "password=sesame", "rooms=Secret"});
  centre->process().await_line("this server is listed");
  const ListedServer own = ask_centre(FindServers{})->servers.at(0);
  EXPECT_EQ(own.address, (HostPort{"play.example.org", centre->port()}));
  EXPECT_TRUE(own.locked && own.open_rooms.empty() && own.levels.empty());
}

TEST_F(Listing, ACodeLeadsToItsRoomOutlastsTheCentresRestartAndEndsWithTheRoom) {
  const RunningServer& north = add_member("North", {"listed=true"});
  Guest guest{north, "Ada", {.room = "our room"}};
  const RoomCode code = await_code(guest);
  const auto leads_there = [&] {
    const Result<CentreAnswer> answer = ask_centre(FindRoom{code});
    return answer && answer->room->server.address.port == north.port() &&
           answer->room->room == "our room";
  };
  EXPECT_TRUE(leads_there());

  centre->start();
  guest.run_until([&] { return metric("room_codes") == 1; });
  EXPECT_TRUE(leads_there());
  {
    const Process bot{{program_path("tuttictl"), "bots", "--connect", code.text(), "--community",
                       centre->address()}};
    guest.run_until([&] { return guest.session().room()->members.size() == 2; });
  }
  guest.session().request(Request::leave_room);
  guest.run_until([&] { return metric("room_codes") == 0; });
  EXPECT_THAT(ask_centre(FindRoom{code}).error().message, HasSubstr("no room has the code"));
}

TEST_F(Listing, AGuesserIsMadeToWaitEvenWithTheRightCode) {
  Guest guest{add_member("North", {"listed=true"}), "Ada"};
  const RoomCode code = await_code(guest);
  const RoomCode wrong = RoomCode::drawn_from(code == RoomCode::drawn_from(0) ? 1 : 0);
  for (int guess = 0; guess < Centre::kGuessBurst; ++guess)
    EXPECT_FALSE(ask_centre(FindRoom{wrong}));
  EXPECT_THAT(ask_centre(FindRoom{code}).error().message, HasSubstr("too many wrong codes"));
}

TEST_F(Listing, WhoeverShowsNoKeyMayAskButNotPlay) {
  start_centre();
  EventLoop loop;
  std::optional<ServerMessage> answer;
  std::optional<ServerConnection> nobody;
  nobody.emplace(
      loop, HostPort{"127.0.0.1", centre->port()}, std::nullopt,
      ServerConnection::Callbacks{
          .check_server_key = [](const PublicKey&) { return Ok{}; },
          .on_open = [&](const PublicKey&) { nobody->send(encode_client_message(Hello{})); },
          .on_message = [&](ByteView message) { answer = *decode_server_message(message); }});
  await_that([&] {
    loop.poll();
    return answer.has_value();
  });
  EXPECT_EQ(std::get<Refusal>(*answer).reason, "a player needs a key");
  EXPECT_TRUE(ask_centre(FindServers{}));
}

// Speaks to the centre as a member would, but says what the test likes.
class AnAlteredMember : public CommunityRig {
 protected:
  void SetUp() override { start_centre({"open_listing=true"}); }

  [[nodiscard]] MemberMessage message_of(MemberRequest request, const KeyPair& key) {
    latest_ms_ = std::max(latest_ms_ + 1, unix_now() * 1000);
    return {{key.public_key(), 1},
            key.public_key(),
            endorse(key, key.public_key()),
            *PublicKey::parse(centre->key()),
            latest_ms_,
            std::move(request)};
  }

  [[nodiscard]] RawReply post(ByteView body) const {
    return http_post(centre->http_port(), kMemberPath, body);
  }

  [[nodiscard]] CheckedIn check_in(const KeyPair& key, std::optional<Announcement> news = {}) {
    return std::get<CheckedIn>(
        decode_centre_message(
            bytes_of(post(encode_member_message(message_of(CheckIn{{}, std::move(news)}, key), key))
                         .body))
            ->reply);
  }

  [[nodiscard]] bool counts(const std::string& cause, int count) const {
    return comes_true(
        [&] { return metric("community_refusals_total{cause=\"" + cause + "\"}") == count; });
  }

  static Announcement at(const HostPort& address) { return {listing_of({}, address, {})}; }

 private:
  std::int64_t latest_ms_ = 0;
};

TEST_F(AnAlteredMember, IsRefusedAndCountedIfItsMessageIsMalformedOversizedForgedOrStale) {
  EXPECT_EQ(post(bytes_of("{}")).status, 400);
  EXPECT_EQ(post(Bytes(kMaxMemberMessageBytes + 1)).status, 413);
  const KeyPair other = KeyPair::generate();
  EXPECT_THAT(post(encode_member_message(message_of(CheckIn{}, fleet_key), other)).body,
              HasSubstr("signature"));
  MemberMessage borrowed = message_of(CheckIn{{}, at({"", centre->port()})}, other);
  borrowed.identity = *PublicKey::parse(centre->key());
  EXPECT_THAT(post(encode_member_message(borrowed, other)).body, HasSubstr("signature"));

  MemberMessage old = message_of(CheckIn{}, fleet_key);
  old.sent_at_ms -= 40'000;
  MemberMessage misdirected = message_of(CheckIn{}, fleet_key);
  misdirected.centre = other.public_key();
  for (const MemberMessage& stale : {old, misdirected})
    EXPECT_EQ(post(encode_member_message(stale, fleet_key)).status, 403);
  const Bytes sound = encode_member_message(message_of(CheckIn{}, fleet_key), fleet_key);
  EXPECT_EQ(post(sound).status, 200);
  EXPECT_THAT(post(sound).body, HasSubstr("no newer"));
  EXPECT_TRUE(counts("malformed", 1) && counts("oversized", 1) && counts("forged", 2) &&
              counts("stale", 3));
}

TEST_F(AnAlteredMember, IsRefusedAndCountedIfItCallsTooOften) {
  int taken = 0;
  while (taken < 1000 &&
         post(encode_member_message(message_of(CheckIn{}, fleet_key), fleet_key)).status == 200)
    ++taken;
  EXPECT_GE(taken, MemberGate::kCheckInRate.burst);
  EXPECT_TRUE(counts("too_frequent", 1));
}

TEST_F(AnAlteredMember, IsNotListedAtTheAddressOfAnotherServer) {
  const RunningServer& victim = add_member("Victim", {"listed=true"});
  EXPECT_EQ(check_in(fleet_key, at({"127.0.0.1", victim.port()})).listing,
            ListingState::being_checked);
  ASSERT_TRUE(counts("false_address", 1));
  EXPECT_THAT(check_in(fleet_key).why_refused, HasSubstr("is another server"));
  ASSERT_EQ(listed().size(), 1U);
  EXPECT_EQ(listed()[0]["name"], "Victim");
}

TEST_F(AnAlteredMember, ThatIsNotTrustedLearnsNoBanAndDecidesNothing) {
  tuttictl_at(*centre, {"admin", "ban", "192.0.2.0/24", "--reason", "floods"});
  const KeyPair stranger = KeyPair::generate();
  ASSERT_TRUE(comes_true([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds{500});
    return !check_in(fleet_key).bans.value().empty();
  }));
  EXPECT_FALSE(check_in(stranger).bans);
  for (const MemberRequest& request :
       std::vector<MemberRequest>{Rulings{}, WantRanks{}, WantRefuge{}}) {
    EXPECT_THAT(post(encode_member_message(message_of(request, stranger), stranger)).body,
                HasSubstr("does not trust"));
  }
  tuttictl_at(*centre, {"admin", "ban", stranger.public_key().hex(), "--reason", "a rude name"});
  EXPECT_TRUE(comes_true([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds{500});
    return check_in(stranger, at({"", 1})).why_refused.find("banned") != std::string::npos;
  }));
}

TEST_F(Listing, AServerThatIsNotTrustedIsToldHowToBeAndIsListedOnceItIs) {
  start_centre();
  RunningServer stranger{
      levels, flags_of({"listed=true",
                        fmt::format("publish_url=http://127.0.0.1:{}", centre->http_port())})};
  stranger.process().await_line("tuttictl trust add " + stranger.key());
  stranger.process().await_line("lists only the servers that it trusts");
  EXPECT_EQ(listed().size(), 0U);
  Guest guest{stranger, "Ada"};
  EXPECT_THAT(guest.play().why_unranked, HasSubstr("does not trust this server"));

  tuttictl_at(*centre, {"trust", "add", stranger.key(), "--reason", "ours"});
  guest.run_until([&] {
    return listed().size() == 1 &&
           guest.session().rank_in(guest.session().match()->header().id)->rank == 1;
  });
  tuttictl_at(*centre, {"trust", "withdraw", stranger.key(), "--reason", "it leaked"});
  EXPECT_TRUE(comes_true([&] { return listed().empty(); }));
}

TEST(CentreLine, KeepsTheCentresTimeWhateverItsOwnClockSays) {
  constexpr std::int64_t kYearMs = 31'536'000'000;
  std::int64_t centre_ms = unix_now() * 1000 + kYearMs;
  ObjectionCounts objections;
  MemberGate gate{objections};
  const auto post = [&](ByteView bytes, Duration, const std::stop_token&) -> Result<Bytes> {
    const MemberMessage message = *decode_member_message(bytes);
    if (const Status timely = std::holds_alternative<Greeting>(message.request)
                                  ? Ok{}
                                  : gate.check_age(message.sent_at_ms, centre_ms);
        !timely)
      return timely.error();
    return encode_centre_message({.now_ms = centre_ms});
  };
  CentreLine line{{post}, KeyPair::generate(), KeyPair::generate()};
  EXPECT_TRUE(line.ask(CheckIn{}));
  EXPECT_NEAR(static_cast<double>(line.clock_lead().count()), -kYearMs / 1000.0, 60);
  EXPECT_EQ(objections.by_name()["stale"], 0U);
  centre_ms -= 2 * kYearMs;
  EXPECT_TRUE(line.ask(CheckIn{}));
}

}  // namespace

}  // namespace tutti
