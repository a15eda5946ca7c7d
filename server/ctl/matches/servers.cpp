#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/link/centre_call.hpp"
#include "protocol/link/local_networks.hpp"
#include "protocol/link/server_list.hpp"
#include "protocol/link/server_querier.hpp"
#include "server/ctl/subcommand.hpp"

namespace tutti {
namespace {

struct ServersFlags {
  std::string connect;
  bool lan = false;
  std::string bind;
  bool json = false;
};

Result<std::vector<ListedServer>> servers_of_community(const std::string& address) {
  const Result<Invite> centre = Invite::parse(address);
  if (!centre) return centre.error();
  EventLoop loop;
  CentreCall call{loop, *centre, FindServers{}};
  const Result<CentreAnswer>& answer = call.await();
  if (!answer) return answer.error();
  return answer->servers;
}

Result<std::vector<ListedServer>> servers_nearby(const std::string& address) {
  const std::optional<IpAddress> bind = IpAddress::parse(address);
  if (!bind && !address.empty()) return Error{"--bind takes an IP address", ErrorKind::usage};
  if (local_networks(bind).empty()) {
    return Error{
        fmt::format("this machine is on no IPv4 network{}", bind ? " as " + bind->text() : "")};
  }
  EventLoop loop;
  ServerQuerier querier{loop};
  // A broadcast is easily lost, above all by radio.
  for (int search = 0; search < 3; ++search) {
    querier.search_nearby(bind);
    loop.run_for(std::chrono::milliseconds{350});
  }
  std::vector<ListedServer> servers;
  for (const QueriedServer& found : querier.answers()) {
    if (!found.is_draining) servers.push_back(found.server);
  }
  return servers;
}

// Names come last on their lines, so that none can pass for another column.
void print_server(const ListedServer& server, bool is_of_community) {
  std::vector<std::string> facts{
      fmt::format("{} of {} players", server.players, server.max_players)};
  if (server.locked) facts.emplace_back("password");
  if (is_of_community && !server.ranked) facts.emplace_back("unranked");
  if (server.max_upload_bytes > 0) facts.emplace_back("takes uploads");
  if (!is_compatible(server)) facts.emplace_back("another version");
  fmt::print("{}: {}\n  {}\n", fmt::join(facts, ", "), server.name, invite_to(server).text());
  for (const OpenRoom& room : server.open_rooms) {
    fmt::print("  {} of {} {} in room: {}\n", room.players, room.capacity,
               room.playing ? "playing" : "waiting", room.name);
  }
}

ExitStatus run_servers(const ServersFlags& flags) {
  if (!flags.lan && flags.connect.empty())
    return report({"give --connect CENTRE or --lan", ErrorKind::usage});
  const auto servers = flags.lan ? servers_nearby(flags.bind) : servers_of_community(flags.connect);
  if (!servers) return report(servers.error());
  if (flags.json) {
    fmt::print("{}", servers_json(*servers));
  } else if (servers->empty()) {
    fmt::print("no server {}\n", flags.lan ? "answers nearby" : "is listed");
  } else {
    for (const ListedServer& server : *servers) print_server(server, !flags.lan);
  }
  return ExitStatus::fine;
}

void describe_servers(Command command) {
  const auto flags = std::make_shared<ServersFlags>();
  command.option("--connect", "CENTRE", flags->connect,
                 "A community's centre or any of its members, or an invite to one");
  command.flag("--lan", flags->lan, "Search the local network instead");
  command.option("--bind", "ADDR", flags->bind,
                 "Search only the network on which this machine has that address");
  command.flag("--json", flags->json, "Print the list as JSON");
  command.exclude("--connect", "--lan");
  command.exclude("--connect", "--bind");
  command.examples({"tuttictl servers --connect example.org", "tuttictl servers --lan --json"});
  command.action([flags] { return run_servers(*flags); });
}

const Subcommand kServersCommand{"servers", "Lists the servers of a community, or those nearby.",
                                 describe_servers};

}  // namespace

}  // namespace tutti
