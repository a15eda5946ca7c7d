#include "client/reach/server_browser.hpp"

#include <deque>
#include <map>

#include "protocol/link/centre_call.hpp"
#include "protocol/link/server_list.hpp"
#include "protocol/link/server_querier.hpp"

namespace tutti {
namespace {

constexpr Duration kBrowsingTurn = std::chrono::milliseconds{150};
constexpr Duration kTimeForPings = std::chrono::milliseconds{400};
constexpr Duration kLongestSettling = std::chrono::seconds{3};

struct Listing {
  CommunityState state;
  std::vector<ListedServer> servers;
  std::optional<CentreCall> call;
};

// Gathers what is known of each address into one row.
class FoundRows {
 public:
  FoundServer& at(const Invite& invite, const std::string& name) {
    const auto [place, is_new] = places_.try_emplace(invite.server.text(), rows_.size());
    if (is_new) rows_.push_back({invite, name});
    return rows_[place->second];
  }

  // A centre's word on a server's key and rooms counts for more than an answer that nobody signed.
  void add(const QueriedServer& queried) {
    const ListedServer& server = queried.server;
    const bool is_known = places_.contains(server.address.text());
    if (!is_known && (!queried.is_nearby || queried.is_draining)) return;
    FoundServer& row = at(invite_to(server), server.name);
    if (row.invite.key.value_or(server.key) != server.key) {
      // An address on a home's network passes from one machine to another.
      if (!queried.is_nearby || row.is_favourite || !row.community.empty()) return;
      row = {invite_to(server), server.name};
    }
    row.ping = queried.ping;
    row.is_nearby |= queried.is_nearby;
    if (server.hosted && row.invite.room.empty()) row.invite.room = room_name_from("");
    if (!row.community.empty()) return;
    row.details = server;
    row.name = server.name;
  }

  std::vector<FoundServer> sorted() && {
    // Pings change from moment to moment, and rows must not, so they play no part.
    std::ranges::stable_sort(rows_, std::greater{}, [](const FoundServer& row) {
      const bool is_stranger = !row.community.empty() && !row.details->ranked;
      return std::tuple{row.is_favourite, row.is_nearby, row.details.has_value(), !is_stranger,
                        row.people()};
    });
    return std::move(rows_);
  }

 private:
  std::map<std::string, std::size_t> places_;
  std::vector<FoundServer> rows_;
};

class Browsing {
 public:
  Browsing(EventLoop& loop, BrowsingPlan given)
      : plan(std::move(given)), loop_(loop), querier_(loop) {
    for (const SavedServer& centre : plan.communities)
      listings_.emplace_back().state.centre = centre;
  }

  void advance() {
    const Instant now = loop_.now();
    if (plan.searches_nearby && now >= search_at_) {
      search_at_ = now + ServerBrowser::kSearchInterval;
      querier_.search_nearby(plan.bind);
    }
    if (now >= list_at_) {
      list_at_ = now + ServerBrowser::kListInterval;
      ask_everyone();
    }
    for (Listing& listing : listings_) {
      if (listing.call && listing.call->outcome()) take_list(listing);
    }
  }

  [[nodiscard]] Findings findings() const {
    Findings found{rows()};
    for (const Listing& listing : listings_) found.communities.push_back(listing.state);
    const bool have_all_answered = std::ranges::all_of(
        found.communities, [](const CommunityState& one) { return one.servers.has_value(); });
    const Instant now = loop_.now();
    found.is_settled = now - began_at_ > kLongestSettling ||
                       (have_all_answered && now - latest_list_at_ > kTimeForPings);
    return found;
  }

  BrowsingPlan plan;

 private:
  [[nodiscard]] bool may_reach(const HostPort& address) const {
    return !plan.bind || !plan.bind->is_loopback() || address.is_loopback();
  }

  void ask(const HostPort& address, const std::optional<IpAddress>& ip = {}) {
    if (may_reach(ip ? HostPort{ip->text()} : address)) querier_.ask(address, ip);
  }

  void ask_everyone() {
    for (const SavedServer& favourite : plan.favourites) ask(favourite.invite.server);
    for (const Invite& invite : plan.recent) ask(invite.server);
    for (Listing& listing : listings_) {
      const Invite& centre = listing.state.centre.invite;
      if (!may_reach(centre.server)) {
        listing.state.servers = Error{"not asked, since --bind keeps the game to this machine"};
      } else if (!listing.call) {
        listing.call.emplace(loop_, centre, FindServers{});
      }
    }
  }

  // While a centre is away its servers go on, so its last list is kept.
  void take_list(Listing& listing) {
    const Result<CentreAnswer>& answer = *listing.call->outcome();
    if (answer) listing.servers = answer->servers;
    listing.state.servers = answer ? Result<std::size_t>{listing.servers.size()} : answer.error();
    listing.call.reset();
    latest_list_at_ = loop_.now();
    const std::size_t pinged =
        std::min(listing.servers.size(), ServerBrowser::kMaxPingedOfOneCommunity);
    for (const ListedServer& server : std::span{listing.servers}.first(pinged))
      ask(server.address, server.ip);
  }

  [[nodiscard]] std::vector<FoundServer> rows() const {
    FoundRows rows;
    for (const SavedServer& favourite : plan.favourites)
      rows.at(favourite.invite, favourite.name).is_favourite = true;
    for (const Listing& listing : listings_) {
      for (const ListedServer& server : listing.servers) {
        FoundServer& row = rows.at(invite_to(server), server.name);
        if (!row.community.empty() || row.invite.key.value_or(server.key) != server.key) continue;
        row.name = server.name;
        row.details = server;
        row.community = listing.state.centre.name;
      }
    }
    for (const Invite& invite : plan.recent) rows.at(invite, invite.server.text()).is_recent = true;
    for (const QueriedServer& queried : querier_.answers()) rows.add(queried);
    return std::move(rows).sorted();
  }

  EventLoop& loop_;
  ServerQuerier querier_;
  std::deque<Listing> listings_;
  Instant began_at_ = loop_.now();
  Instant latest_list_at_ = began_at_;
  Instant search_at_;
  Instant list_at_;
};

}  // namespace

ServerBrowser::ServerBrowser(BrowsingPlan plan)
    : thread_([this, plan = std::move(plan)](const std::stop_token& stop) { browse(plan, stop); }) {
}

void ServerBrowser::browse(BrowsingPlan plan, const std::stop_token& stop) {
  EventLoop loop;
  const std::stop_callback wake{stop, [&loop] { loop.stop(); }};
  Browsing browsing{loop, std::move(plan)};
  while (!stop.stop_requested()) {
    browsing.advance();
    auto findings = std::make_shared<const Findings>(browsing.findings());
    {
      const std::scoped_lock lock{mutex_};
      findings_.swap(findings);
      if (new_favourites_) browsing.plan.favourites = *std::exchange(new_favourites_, {});
    }
    loop.run_for(kBrowsingTurn);
  }
}

std::shared_ptr<const Findings> ServerBrowser::findings() const {
  const std::scoped_lock lock{mutex_};
  return findings_;
}

void ServerBrowser::set_favourites(std::vector<SavedServer> favourites) {
  const std::scoped_lock lock{mutex_};
  new_favourites_ = std::move(favourites);
}

}  // namespace tutti
