#pragma once

#include <mutex>
#include <thread>

#include "client/profile/saved_servers.hpp"
#include "protocol/messages/community_messages.hpp"
#include "protocol/session/instant.hpp"

// How a player finds a game, and how friends reach theirs.
//
// A ServerBrowser gathers the servers of the KnownCommunities and of the local network, and
// server_choice.hpp picks among them. A CodeSearch turns a room's code into an invite, and a
// PortMapping opens the router of a player who hosts.
namespace tutti {

// One row of the list under Join.
struct FoundServer {
  Invite invite;  // It leads to a room if the player was in one there, or if a player hosts it.
  std::string name;
  std::optional<ListedServer> details;  // Nothing until a centre or the server itself has spoken.
  std::optional<Duration> ping;
  std::string community;  // The name of the one that lists it, if any does.
  bool is_nearby = false;
  bool is_favourite = false;
  bool is_recent = false;

  [[nodiscard]] int people() const { return details ? details->players - details->bots : 0; }
};

struct CommunityState {
  SavedServer centre;
  std::optional<Result<std::size_t>> servers;  // How many it lists. Nothing until it has answered.
};

struct Findings {
  // Favourites come first, then games nearby, then the rest by their people.
  std::vector<FoundServer> servers;
  std::vector<CommunityState> communities;
  bool is_settled = false;  // All have had time to answer once.
};

struct BrowsingPlan {
  std::vector<SavedServer> communities;
  std::vector<SavedServer> favourites;
  std::vector<Invite> recent;
  bool searches_nearby = true;
  // It picks the network to search. With one of loopback's, nothing at all is sent beyond that.
  std::optional<IpAddress> bind;
};

// Keeps a list of servers fresh for as long as it lives. It works on a thread of its own, so that a
// slow frame does not lengthen the pings.
class ServerBrowser {
 public:
  static constexpr Duration kSearchInterval = std::chrono::seconds{1};
  static constexpr Duration kListInterval = std::chrono::seconds{10};
  static constexpr std::size_t kMaxPingedOfOneCommunity = 200;

  explicit ServerBrowser(BrowsingPlan plan);

  // Never null.
  [[nodiscard]] std::shared_ptr<const Findings> findings() const;
  void set_favourites(std::vector<SavedServer> favourites);

 private:
  void browse(BrowsingPlan plan, const std::stop_token& stop);

  mutable std::mutex mutex_;
  std::shared_ptr<const Findings> findings_ = std::make_shared<Findings>();
  std::optional<std::vector<SavedServer>> new_favourites_;
  std::jthread thread_;
};

}  // namespace tutti
