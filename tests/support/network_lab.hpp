#pragma once

#include <deque>

#include "tests/support/process.hpp"

namespace tutti {

// One machine of a NetworkLab: a network namespace, which lasts while this does.
class LabHost {
 public:
  // Without a `first`, it makes the user namespace that the lab's other hosts share.
  explicit LabHost(const LabHost* first);

  // The same command, as it is run on this host.
  [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& words) const;
  // Runs a script to its end, and gives what it printed. It throws if that fails.
  std::string shell(const std::string& script) const;
  // Calls `work` in a child process on this host, and gives what that returned.
  [[nodiscard]] bool call(const std::function<bool()>& work) const;

  [[nodiscard]] int id() const { return holder_.id(); }

  std::string address;

 private:
  Process holder_;
};

enum class RouterKind { maps_nothing, upnp, nat_pmp };

// A network behind a router that masquerades.
struct LabHome {
  const LabHost& router;  // Its address is the outside one.
  int machines = 0;
};

// A small internet of network namespaces. No link leads out of them, so nothing that is sent in it
// can reach the real network, whatever its address. It needs no privileges.
class NetworkLab {
 public:
  // Not every system allows namespaces.
  [[nodiscard]] static bool is_possible();

  NetworkLab();

  // A machine with a public address.
  const LabHost& add_server();
  // A router that maps ports runs the real miniupnpd, with these further lines in its settings.
  LabHome& add_home(RouterKind kind, const std::string& settings = "");
  const LabHost& add_machine(LabHome& home);

  // The rules by which its router forwards ports now.
  [[nodiscard]] static std::string forwarded_ports(const LabHome& home);

 private:
  LabHost& add_host(const LabHost& owner, const std::string& address);
  void start_port_mapper(const LabHost& router, RouterKind kind, const std::string& settings);

  ScratchFolder folder_;
  std::deque<LabHost> hosts_;  // The first holds the bridge that is the internet.
  std::deque<LabHome> homes_;
  std::deque<Process> daemons_;
};

}  // namespace tutti
