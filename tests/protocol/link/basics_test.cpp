#include <csignal>
#include <thread>

#include "protocol/link/address/known_servers.hpp"
#include "shared/system/files.hpp"
#include "tests/protocol/link/rig.hpp"
#include "tests/support/at_once.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

TEST(HostPort, ReadsEveryFormAndPrintsOne) {
  const std::map<std::string, std::string> printed{{"Example.org", "example.org:27115"},
                                                   {" host:7777 ", "host:7777"},
                                                   {"10.0.0.1:1", "10.0.0.1:1"},
                                                   {"[::1]:7777", "[::1]:7777"},
                                                   {"[::1]", "[::1]:27115"},
                                                   {"2001:DB8:0::7", "[2001:db8::7]:27115"}};
  for (const auto& [typed, expected] : printed) EXPECT_EQ(HostPort::parse(typed)->text(), expected);
}

TEST(HostPort, RefusesNonsenseAndSaysWhy) {
  for (const char* text : {"", ":7", "a b", "[::1", "[]:7", "a:b:7", "a\nb", "tutti://host"}) {
    EXPECT_THAT(HostPort::parse(text).error().message, HasSubstr("not a server address")) << text;
  }
  for (const char* text : {"host:", "host:0", "host:65536", "host:-1", "[::1]:7x"}) {
    EXPECT_THAT(HostPort::parse(text).error().message, HasSubstr("1 to 65535")) << text;
  }
}

TEST(IpAddress, HasOneValueForAMappedAddress) {
  EXPECT_EQ(ip("::ffff:10.0.0.1"), ip("10.0.0.1"));
  EXPECT_EQ(ip("::ffff:10.0.0.1").text(), "10.0.0.1");
}

TEST(IpAddress, KnowsLoopback) {
  for (const char* text : {"127.0.0.1", "127.9.9.9", "::1"}) EXPECT_TRUE(ip(text).is_loopback());
  for (const char* text : {"128.0.0.1", "::2", "::7f00:1"}) EXPECT_FALSE(ip(text).is_loopback());
}

TEST(IpAddress, CountsAWholeV6NetworkAsOneSubscriber) {
  EXPECT_EQ(ip("2001:db8:1:2:ffff::1").subscriber(), ip("2001:db8:1:2::"));
  EXPECT_NE(ip("2001:db8:1:3::1").subscriber(), ip("2001:db8:1:2::1").subscriber());
  EXPECT_EQ(ip("10.0.0.1").subscriber(), ip("10.0.0.1"));
}

TEST(EventLoop, RunsWorkFromAnotherThreadUntilStoppedAndThenRunsAgain) {
  EventLoop loop;
  std::thread::id ran_on;
  std::thread other{[&] {
    loop.post([&] {
      ran_on = std::this_thread::get_id();
      loop.stop();
    });
  }};
  loop.run();
  other.join();
  EXPECT_EQ(ran_on, std::this_thread::get_id());

  bool ran_again = false;
  loop.post([&] { ran_again = true; });
  loop.poll();
  EXPECT_TRUE(ran_again);
}

TEST(EventLoop, ReportsEachSignal) {
  EventLoop loop;
  std::vector<int> seen;
  loop.on_signal({SIGINT, SIGTERM}, [&](int signal) { seen.push_back(signal); });
  ASSERT_EQ(std::raise(SIGINT), 0);
  RUN_UNTIL(loop, seen.size() == 1);
  ASSERT_EQ(std::raise(SIGTERM), 0);
  RUN_UNTIL(loop, seen.size() == 2);
  EXPECT_EQ(seen, (std::vector{SIGINT, SIGTERM}));
}

TEST(Timer, StaysSilentOnceCancelledDestroyedOrRearmedEvenIfAlreadyDue) {
  EventLoop loop;
  Timer first{loop};
  Timer cancelled{loop};
  Timer rearmed{loop};
  auto destroyed = std::make_unique<Timer>(loop);
  Texts calls;
  const Instant past = std::chrono::steady_clock::now() - std::chrono::seconds{1};
  for (Timer* timer : {&cancelled, &rearmed, destroyed.get()}) {
    timer->arm(past, [&] { calls.emplace_back("stale"); });
  }
  first.arm(past - std::chrono::seconds{1}, [&] {
    cancelled.cancel();
    destroyed.reset();
    rearmed.arm_after(std::chrono::milliseconds{5}, [&] { calls.emplace_back("fresh"); });
  });
  RUN_UNTIL(loop, !calls.empty());
  EXPECT_EQ(calls, Texts{"fresh"});
}

TEST(PausableClock, HoldsOnlyItsOwnTimersBackAndThenGoesOnFromWhereItStood) {
  const auto clock = std::make_shared<PausableClock>();
  EventLoop loop{clock};
  EventLoop other_loop;
  Timer timer{loop};
  Timer other_timer{other_loop};
  bool has_rung = false;
  bool other_has_rung = false;
  clock->set_paused(true);
  const Instant stood_at = loop.now();
  timer.arm_after(std::chrono::milliseconds{5}, [&] { has_rung = true; });
  other_timer.arm_after(std::chrono::milliseconds{50}, [&] { other_has_rung = true; });
  RUN_UNTIL(other_loop, other_has_rung);
  loop.poll();
  EXPECT_FALSE(has_rung);
  EXPECT_EQ(loop.now(), stood_at);

  clock->set_paused(false);
  RUN_UNTIL(loop, has_rung);
  const Instant own_time = loop.now();
  EXPECT_GE(steady_now() - own_time, std::chrono::milliseconds{50});
}

TEST(KnownServers, RefusesAChangedKeyUntilItIsAccepted) {
  const ScratchFolder folder;
  const auto file = folder.path() / "known_servers";
  const HostPort server{"::1", 7777};
  const PublicKey old_key{{1}};
  const PublicKey new_key{{2}};
  ASSERT_TRUE(KnownServers{file}.check(server, old_key));

  const KnownServers known{file};
  EXPECT_TRUE(known.check({"::1", 7778}, new_key));
  EXPECT_THAT(known.check(server, new_key).error().message,
              HasSubstr("--accept-key " + new_key.hex()));
  EXPECT_TRUE(known.check(server, old_key));

  ASSERT_TRUE(known.remember(server, new_key));
  EXPECT_TRUE(known.check(server, new_key));
  EXPECT_FALSE(known.check(server, old_key));
  EXPECT_FALSE(known.check({"::1", 7778}, old_key));
}

#ifndef _WIN32
TEST(KnownServers, TrustsNobodyWhileALineIsDamaged) {
  const ScratchFolder folder;
  const KnownServers known{folder.write("known", "a:1 " + PublicKey{}.hex() + "\n\nb:1 12")};
  EXPECT_THAT(known.check({"b", 1}, {}).error().message, HasSubstr("line 3"));
}

TEST(KnownServers, ReadsAFileAsAnEditorSavesItAndKeepsItsComments) {
  const ScratchFolder folder;
  const PublicKey key{{1}};
  const auto file = folder.write("known", "\uFEFFa:1\t" + key.hex() + "\r\n# Ada's\r\n");
  EXPECT_THAT(KnownServers{file}.check({"a", 1}, {}).error().message, HasSubstr("has changed"));
  ASSERT_TRUE(KnownServers{file}.check({"b", 1}, key));
  EXPECT_EQ(text_of(*read_file(file, 1000)),
            "a:1\t" + key.hex() + "\n# Ada's\nb:1 " + key.hex() + "\n");
}

TEST(KnownServers, TrustsNobodyWhileItsFileIsOutOfReach) {
  const ScratchFolder folder;
  std::filesystem::create_symlink("unmounted/known", folder.path() / "known");
  EXPECT_EQ(KnownServers{folder.path() / "known"}.check({"a", 1}, {}).error().kind,
            ErrorKind::unreadable);
}
#endif

TEST(KnownServers, ProcessesThatMeetServersAtOnceForgetNoneAndAgreeOnEachKey) {
  const ScratchFolder folder;
  const KnownServers known{folder.path() / "known"};
  const auto meet = [&](const std::string& host, int key) {
    return static_cast<bool>(known.check({host, 1}, PublicKey{{static_cast<std::uint8_t>(key)}}));
  };
  EXPECT_EQ(succeed_at_once(8, [&](int number) { return meet("contested", number); }), 1);
  EXPECT_EQ(succeed_at_once(8, [&](int number) { return meet(std::string(number + 1, 'a'), 1); }),
            8);
  for (int number = 0; number < 8; ++number) EXPECT_FALSE(meet(std::string(number + 1, 'a'), 2));
}

}  // namespace
}  // namespace tutti
