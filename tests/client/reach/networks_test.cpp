#include <future>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "client/reach/port_mapping.hpp"
#include "client/reach/server_browser.hpp"
#include "shared/system/files.hpp"
#include "tests/support/lab_server.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class InALab : public testing::Test {
 protected:
  void SetUp() override {
    if (!NetworkLab::is_possible()) GTEST_SKIP() << "this system allows no network namespace";
    lab.emplace();
  }

  static nlohmann::json search_from(const LabHost& host,
                                    const std::vector<std::string>& flags = {}) {
    std::vector<std::string> words{program_path("tuttictl"), "servers", "--lan", "--json"};
    words.insert(words.end(), flags.begin(), flags.end());
    const Finished run = Process{host.command(words)}.await_exit();
    EXPECT_EQ(run.status, 0) << run.err;
    nlohmann::json found;
    const nlohmann::json servers = nlohmann::json::parse(run.out).at("servers");
    for (const nlohmann::json& server : servers) found[server.at("name")] = server;
    return found;
  }

  static void count_what_leaves(const LabHost& host) {
    host.shell(
        "nft 'add table ip watch; add chain ip watch out { type filter hook output priority 0; }; "
        "add rule ip watch out oifname != lo counter'");
  }
  static bool has_anything_left(const LabHost& host) {
    return host.shell("nft list table ip watch").find("packets 0 ") == std::string::npos;
  }

  // Maps port 27115 of that machine, calls `meanwhile`, and gives the outcome in words.
  static std::string map_port(
      const LabHost& machine, const std::function<void()>& meanwhile = [] {},
      const std::optional<IpAddress>& bind = {}, std::chrono::seconds lease = PortMapping::kLease) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "outcome";
    std::future<bool> child = std::async(std::launch::async, [&] {
      return machine.call([&] {
        const PortMapping mapping{27115, bind, lease};
        while (!mapping.outcome()) std::this_thread::sleep_for(10ms);
        const Result<HostPort> outcome = *mapping.outcome();
        const Status written =
            write_file(file, bytes_of(outcome ? outcome->text() : outcome.error().message));
        for (int wait = 0; wait < 12'000 && std::filesystem::exists(file); ++wait)
          std::this_thread::sleep_for(10ms);
        return static_cast<bool>(written);
      });
    });
    while (!std::filesystem::exists(file) && child.wait_for(10ms) != std::future_status::ready) {
    }
    const Bytes words = *read_file(file, 1024);
    meanwhile();
    std::filesystem::remove(file);
    EXPECT_TRUE(child.get());
    return std::string{text_of(words)};
  }

  std::optional<NetworkLab> lab;
};

TEST_F(InALab, ASearchFindsEachServerOfItsNetworkOnceWhateverItsPortAndAddress) {
  LabHome& home = lab->add_home(RouterKind::maps_nothing);
  const LabHost& seeker = lab->add_machine(home);
  const LabHost& other = lab->add_machine(home);
  const LabServer usual{other, {"name=Usual", "rooms=Open", "tick_threads=3"}};
  const LabServer bound{
      other, {"name=Bound", "bind=" + other.address, "port=4000", "http=false", "password=x"}};
  const LabServer own{seeker, {"name=Own", "port=5000"}};
  const LabServer hidden{other, {"name=Hidden", "bind=127.0.0.1", "port=6000", "http=false"}};
  const LabServer far{lab->add_server(), {"name=Far"}};

  const nlohmann::json found = search_from(seeker);
  ASSERT_EQ(found.size(), 3U) << found;
  EXPECT_EQ(found["Usual"]["invite"],
            fmt::format("tutti://{}:27115/#{}", other.address, usual.key));
  EXPECT_EQ(found["Usual"]["players"], 0);
  EXPECT_EQ(found["Usual"]["open_rooms"][0]["name"], "Open");
  EXPECT_EQ(found["Bound"]["address"], other.address + ":4000");
  EXPECT_EQ(found["Bound"]["has_password"], true);
  EXPECT_EQ(found["Own"]["address"], seeker.address + ":5000");

  // The game's own port answers a broadcast too, as Steam's tools expect.
  other.shell(
      "nft 'add table ip wall; add chain ip wall in { type filter hook input priority 0; }; add "
      "rule ip wall in udp dport 27114 drop'");
  EXPECT_TRUE(search_from(seeker).contains("Usual"));
}

TEST_F(InALab, NothingLeavesAMachineThatIsBoundToLoopback) {
  LabHome& home = lab->add_home(RouterKind::upnp);
  const LabHost& machine = lab->add_machine(home);
  const LabServer neighbour{lab->add_machine(home), {"name=Neighbour"}};
  const LabServer own{machine, {"name=Own", "bind=127.0.0.1"}};
  count_what_leaves(machine);
  const IpAddress loopback = *IpAddress::parse("127.0.0.1");

  const nlohmann::json found = search_from(machine, {"--bind", "127.0.0.1"});
  EXPECT_EQ(found.size(), 1U);
  EXPECT_EQ(found["Own"]["address"], "127.0.0.1:27115");
  EXPECT_THAT(map_port(machine, [] {}, loopback), HasSubstr("--bind"));
  EXPECT_TRUE(machine.call([&] {
    const Invite beyond{{home.router.address}, "", PublicKey{}};
    const ServerBrowser browser{
        {{{beyond, "community"}}, {{beyond, "favourite"}}, {beyond}, true, loopback}};
    while (!browser.findings()->is_settled) std::this_thread::sleep_for(10ms);
    return true;
  }));
  EXPECT_FALSE(has_anything_left(machine));

  EXPECT_EQ(search_from(machine).size(), 2U);
  EXPECT_TRUE(has_anything_left(machine));
}

class WithARouterThatMaps : public InALab, public testing::WithParamInterface<const char*> {
 protected:
  static RouterKind kind() {
    return std::string_view{GetParam()} == "upnp" ? RouterKind::upnp : RouterKind::nat_pmp;
  }
};

TEST_P(WithARouterThatMaps, AFriendGetsInByTcpAndUdpAfterTheFirstLeaseAndThePortClosesAfterwards) {
  LabHome& home = lab->add_home(kind());
  const LabHost& machine = lab->add_machine(home);
  const LabHost& friends = lab->add_machine(lab->add_home(RouterKind::maps_nothing));
  const LabServer server{machine, {}};
  const std::vector<std::string> bot =
      friends.command({program_path("tuttictl"), "bots", "--connect", home.router.address});
  EXPECT_NE(Process{bot}.await_exit().status, 0);

  const auto plays_after_the_lease = [&] {
    std::this_thread::sleep_for(6s);
    EXPECT_THAT(Process{bot}.await_exit().out, HasSubstr("over udp"));
  };
  EXPECT_EQ(map_port(machine, plays_after_the_lease, {}, 4s), home.router.address + ":27115");
  EXPECT_EQ(NetworkLab::forwarded_ports(home), "");
}

TEST_P(WithARouterThatMaps, ASecondMachineGetsAnotherPortAndLeavesTheFirstsAlone) {
  LabHome& home = lab->add_home(kind());
  const LabHost& first = lab->add_machine(home);
  const LabHost& second = lab->add_machine(home);
  const auto second_comes_and_goes = [&] {
    EXPECT_EQ(map_port(second), home.router.address + ":27116");
    EXPECT_EQ(std::ranges::count(NetworkLab::forwarded_ports(home), '\n'), 2);
  };
  EXPECT_EQ(map_port(first, second_comes_and_goes), home.router.address + ":27115");
}

TEST_P(WithARouterThatMaps, ARefusalIsNamed) {
  const LabHost& machine =
      lab->add_machine(lab->add_home(kind(), "deny 0-65535 0.0.0.0/0 0-65535"));
  EXPECT_THAT(map_port(machine), HasSubstr("refused"));
}

TEST_P(WithARouterThatMaps, OneBehindAnotherIsNamed) {
  LabHome& home = lab->add_home(kind());
  const LabHost& machine = lab->add_machine(home);
  home.router.shell("ip address flush dev uplink; ip address add 100.64.0.9/24 dev uplink");
  EXPECT_THAT(map_port(machine), HasSubstr("no public address"));
  EXPECT_EQ(NetworkLab::forwarded_ports(home), "");
}

INSTANTIATE_TEST_SUITE_P(, WithARouterThatMaps, testing::Values("upnp", "nat_pmp"));

TEST_F(InALab, ARouterThatMapsNothingIsNamed) {
  EXPECT_THAT(map_port(lab->add_machine(lab->add_home(RouterKind::maps_nothing))),
              HasSubstr("does not answer"));
}

TEST_F(InALab, AStrangerIsListedOnlyWhereItCallsFromAndNobodyElseIsProbed) {
  const LabHost& centre_host = lab->add_server();
  const LabHost& bystander = lab->add_server();
  const LabServer centre{centre_host, {"open_listing=true"}};
  const LabServer untouched{bystander, {}};
  count_what_leaves(bystander);
  const std::string url = fmt::format("publish_url=http://{}:27116", centre_host.address);

  LabServer liar{lab->add_server(),
                 {url, "listed=true", "name=Liar", "public_address=" + bystander.address}};
  LabServer unreachable{lab->add_machine(lab->add_home(RouterKind::maps_nothing)),
                        {url, "listed=true", "name=Unreachable"}};
  const LabHost& honest_host = lab->add_server();
  LabServer honest{honest_host,
                   {url, "listed=true", "name=Honest", "public_address=bystander.example"}};
  EXPECT_THAT(liar.process.await_line("is not listed"), HasSubstr("but calls from"));
  EXPECT_THAT(unreachable.process.await_line("is not listed"), HasSubstr("did not find it"));
  honest.process.await_line("this server is listed");

  const Finished list = Process{honest_host.command({program_path("tuttictl"), "servers",
                                                     "--connect", centre_host.address, "--json"})}
                            .await_exit();
  const nlohmann::json servers = nlohmann::json::parse(list.out).at("servers");
  ASSERT_EQ(servers.size(), 1U);
  EXPECT_EQ(servers[0]["address"], honest_host.address + ":27115");
  EXPECT_EQ(servers[0]["ranked"], false);
  EXPECT_FALSE(has_anything_left(bystander));
}

}  // namespace

}  // namespace tutti
