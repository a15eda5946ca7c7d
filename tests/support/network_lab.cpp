#include "tests/support/network_lab.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>

#include "tests/support/at_once.hpp"

namespace tutti {
namespace {

// miniupnpd refuses every range that is set aside for tests, so the lab's internet has another.
constexpr std::string_view kLabInternet = "11.0.0.";
constexpr std::string_view kLabHome = "192.168.7.";

constexpr std::string_view kRouterRules = R"(
table inet filter {
  chain miniupnpd {}
  chain prerouting_miniupnpd {}
  chain postrouting_miniupnpd {}
  chain forward {
    type filter hook forward priority 0; policy drop;
    ct state established,related accept; iifname "bridge0" accept; jump miniupnpd
  }
  chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
  chain postrouting {
    type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname "uplink" masquerade
  }
})";

std::vector<std::string> entering(int id, bool with_network) {
  std::vector<std::string> words{"nsenter", "--target", std::to_string(id), "--user",
                                 "--preserve-credentials"};
  if (with_network) words.emplace_back("--net");
  return words;
}

std::vector<std::string> holder_command(const LabHost* first) {
  std::vector<std::string> words = first != nullptr
                                       ? entering(first->id(), false)
                                       : std::vector<std::string>{"unshare", "--map-root-user"};
  words.insert(words.end(), {"unshare", "--net", "sh", "-c", "echo sealed && exec sleep 900"});
  return words;
}

}  // namespace

LabHost::LabHost(const LabHost* first) : holder_(holder_command(first)) {
  holder_.await_line("sealed");  // Until then, entering it would stay on the real network.
  shell("ip link set lo up");
}

std::vector<std::string> LabHost::command(const std::vector<std::string>& words) const {
  std::vector<std::string> all = entering(id(), true);
  all.insert(all.end(), words.begin(), words.end());
  return all;
}

std::string LabHost::shell(const std::string& script) const {
  const Finished run =
      Process{command({"sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin\n" + script})}.await_exit();
  if (run.status != 0) throw std::runtime_error(script + " failed:\n" + run.err);
  return run.out;
}

bool LabHost::call(const std::function<bool()>& work) const {
  return succeed_at_once(1, [&](int /*number*/) {
           const auto enter = [&](const char* kind) {
             return ::setns(::open(fmt::format("/proc/{}/ns/{}", id(), kind).c_str(), O_RDONLY),
                            0) == 0;
           };
           return enter("user") && enter("net") && work();
         }) == 1;
}

bool NetworkLab::is_possible() {
  return Process{{"unshare", "--map-root-user", "--net", "true"}}.await_exit().status == 0;
}

NetworkLab::NetworkLab() {
  hosts_.emplace_back(nullptr).shell("ip link add bridge0 up type bridge");
}

LabHost& NetworkLab::add_host(const LabHost& owner, const std::string& address) {
  LabHost& host = hosts_.emplace_back(&hosts_.front());
  host.address = address;
  owner.shell(
      fmt::format("ip link add port{} up master bridge0 type veth peer name uplink netns {}",
                  hosts_.size(), host.id()));
  host.shell(fmt::format(
      "ip address add {}/24 dev uplink; ip link set uplink up\n"
      "timeout 20 sh -c 'until ip link show uplink | grep -q \"state UP\"; do sleep 0.01; done'",
      address));
  return host;
}

const LabHost& NetworkLab::add_server() {
  return add_host(hosts_.front(), fmt::format("{}{}", kLabInternet, hosts_.size()));
}

LabHome& NetworkLab::add_home(RouterKind kind, const std::string& settings) {
  const LabHost& router = add_server();
  router.shell(
      fmt::format("ip link add bridge0 up type bridge; ip address add {}1/24 dev bridge0\n"
                  "echo 1 >/proc/sys/net/ipv4/ip_forward; nft -f {}",
                  kLabHome, folder_.write("rules", kRouterRules).string()));
  if (kind != RouterKind::maps_nothing) start_port_mapper(router, kind, settings);
  return homes_.emplace_back(LabHome{router});
}

void NetworkLab::start_port_mapper(const LabHost& router, RouterKind kind,
                                   const std::string& settings) {
  const bool is_upnp = kind == RouterKind::upnp;
  const std::string file = folder_.write(
      fmt::format("router-{}", router.id()),
      fmt::format("ext_ifname=uplink\nlistening_ip=bridge0\nenable_upnp={}\nenable_natpmp={}"
                  "\nsecure_mode=yes\n"
                  "uuid=5e0a7c1e-0000-4000-8000-000000000001\nminissdpdsocket=/none\n{}\n",
                  is_upnp ? "yes" : "no", is_upnp ? "no" : "yes", settings));
  // One refusal makes it log a line for every port. Those must reach neither the machine's own log
  // nor its console, which may be a slow serial line.
  const std::string script = R"(
    for sink in /dev/log /dev/console; do [ ! -e $sink ] || mount --bind /dev/null $sink; done
    exec /usr/sbin/miniupnpd -d -f "$0" -P "$0.pid")";
  Process& daemon =
      daemons_.emplace_back(router.command({"unshare", "--mount", "sh", "-ec", script, file}));
  daemon.await("miniupnpd does not listen", [&] {
    return router.shell("ss -lun").find(is_upnp ? ":1900" : ":5351") != std::string::npos;
  });
}

const LabHost& NetworkLab::add_machine(LabHome& home) {
  const LabHost& machine =
      add_host(home.router, fmt::format("{}{}", kLabHome, 10 + home.machines++));
  machine.shell(fmt::format("ip route add default via {}1", kLabHome));
  return machine;
}

std::string NetworkLab::forwarded_ports(const LabHome& home) {
  return home.router.shell("nft list chain inet filter prerouting_miniupnpd | grep dnat || true");
}

}  // namespace tutti
