#include "protocol/link/server_querier.hpp"

#include <deque>

#include "protocol/link/finding/query_socket.hpp"
#include "protocol/link/host_lookup.hpp"
#include "protocol/link/local_networks.hpp"
#include "protocol/link/query/query_answers.hpp"

namespace tutti {
namespace {

// Queries leave at this pace, since a burst would queue in a home's router and spoil the pings.
constexpr Duration kQueryInterval = std::chrono::milliseconds{2};

using QueryTarget = std::pair<IpAddress, std::uint16_t>;

// What is known of one address and port.
struct Enquiry {
  std::vector<HostPort> names;  // As `ask` was given them.
  Instant asked_at;
  Instant found_at;           // By a search.
  bool may_challenge = true;  // One challenge is met for each question, so that none can loop.
  std::optional<Instant> challenge_met_at;
  Instant heard_at;
  Duration ping{};
  QueryAnswers answers;
};

// A server on this machine answers on each of its networks.
void add_nearby(QueriedServer found, std::vector<QueriedServer>& all) {
  const auto twin = std::ranges::find_if(all, [&](const QueriedServer& other) {
    return other.is_nearby && other.server.key == found.server.key &&
           other.server.address.port == found.server.address.port;
  });
  if (twin == all.end()) {
    all.push_back(std::move(found));
  } else if (twin->server.address.is_loopback()) {
    *twin = std::move(found);
  }
}

}  // namespace

class ServerQuerier::State {
 public:
  explicit State(EventLoop& loop) : loop_(loop), pace_(loop) {}

  ~State() {
    for (const auto& socket : {v4_, v6_}) {
      if (socket) socket->close();
    }
  }

  void search_nearby(const std::optional<IpAddress>& bind) {
    forget_the_silent();
    searched_ = local_networks(bind);
    for (auto& [target, enquiry] : enquiries_) enquiry.may_challenge = true;
    for (const LocalNetwork& network : searched_) {
      for (const std::uint16_t port : {kDefaultPort, kBeaconPort})
        send(query_datagram('T'), {network.broadcast, port});
    }
  }

  void ask(const HostPort& server, const std::optional<IpAddress>& ip) {
    if (ip) return enqueue(server, *ip);
    if (lookups_.size() >= kMaxAsked) return;
    lookups_.try_emplace(server.text(), loop_, server.host,
                         [this, server](const Result<std::vector<IpAddress>>& found) {
                           if (found && !found->empty()) enqueue(server, found->front());
                           lookups_.erase(server.text());
                         });
  }

  [[nodiscard]] std::vector<QueriedServer> answers() const {
    const Instant now = loop_.now();
    std::vector<QueriedServer> all;
    for (const auto& [target, enquiry] : enquiries_) {
      const std::optional<ListedServer> server = enquiry.answers.server();
      if (!server || now - enquiry.heard_at > kAskedMemory) continue;
      QueriedServer found{*server, enquiry.ping, false, enquiry.answers.is_draining()};
      found.server.ip = target.first;
      for (const HostPort& name : enquiry.names) all.emplace_back(found).server.address = name;
      if (now - enquiry.found_at > kNearbyMemory) continue;
      found.is_nearby = true;
      found.server.address = {target.first.text(), target.second};
      add_nearby(std::move(found), all);
    }
    return all;
  }

 private:
  void forget_the_silent() {
    std::erase_if(enquiries_, [now = loop_.now()](const auto& entry) {
      return now - entry.second.asked_at > kAskedMemory &&
             now - entry.second.found_at > kNearbyMemory;
    });
  }

  void enqueue(const HostPort& server, const IpAddress& ip) {
    const QueryTarget target{ip, server.port};
    if (enquiries_.size() >= kMaxAsked) forget_the_silent();
    if (queue_.size() >= kMaxAsked ||
        (enquiries_.size() >= kMaxAsked && !enquiries_.contains(target)))
      return;
    Enquiry& enquiry = enquiries_[target];
    enquiry.asked_at = loop_.now();
    enquiry.may_challenge = true;
    if (std::ranges::count(enquiry.names, server) == 0) enquiry.names.push_back(server);
    queue_.push_back(target);
    if (queue_.size() == 1) pace_.arm_after(kQueryInterval, [this] { send_next(); });
  }

  void send_next() {
    send(query_datagram('T'), queue_.front());
    queue_.pop_front();
    if (!queue_.empty()) pace_.arm_after(kQueryInterval, [this] { send_next(); });
  }

  void send(ByteView datagram, const QueryTarget& to) {
    std::shared_ptr<QuerySocket>& socket = to.first.is_v4() ? v4_ : v6_;
    if (!socket) {
      socket = QuerySocket::open(
          loop_, to.first.is_v4() ? IpAddress::from_v4({0, 0, 0, 0}) : IpAddress{}, 0,
          [this](ByteView answer, const IpAddress& from, std::uint16_t port) {
            receive(answer, {from, port});
          });
    }
    socket->send(datagram, to.first, to.second);
  }

  // Null if it is beyond the networks that were searched, or one too many.
  Enquiry* note_nearby(const QueryTarget& target) {
    const auto has_it = [&](const LocalNetwork& network) {
      return network.range.covers(target.first);
    };
    if (std::ranges::none_of(searched_, has_it)) return nullptr;
    if (enquiries_.size() >= kMaxAsked + kMaxNearby && !enquiries_.contains(target)) return nullptr;
    Enquiry& enquiry = enquiries_[target];
    enquiry.found_at = loop_.now();
    return &enquiry;
  }

  void receive(ByteView datagram, const QueryTarget& from) {
    QueryAnswers first_words;
    const QueryAnswers::Heard heard = first_words.take(datagram);
    if (heard == QueryAnswers::Heard::pointer) {
      const QueryTarget game{from.first, first_words.game_port()};
      const Enquiry* enquiry = note_nearby(game);
      if (enquiry != nullptr && enquiry->may_challenge) send(query_datagram('T'), game);
      return;
    }
    if (heard == QueryAnswers::Heard::challenge && from.second == kDefaultPort) note_nearby(from);
    if (const auto known = enquiries_.find(from); known != enquiries_.end())
      follow(known->second, datagram, from);
  }

  void follow(Enquiry& enquiry, ByteView datagram, const QueryTarget& from) {
    const QueryAnswers::Heard heard = enquiry.answers.take(datagram);
    if (heard == QueryAnswers::Heard::challenge && std::exchange(enquiry.may_challenge, false)) {
      enquiry.challenge_met_at = loop_.now();
      for (const char kind : {'T', 'V'})
        send(query_datagram(kind, enquiry.answers.challenge()), from);
    } else if (heard == QueryAnswers::Heard::info && enquiry.challenge_met_at) {
      enquiry.heard_at = loop_.now();
      enquiry.ping = enquiry.heard_at - *std::exchange(enquiry.challenge_met_at, {});
    }
  }

  EventLoop& loop_;
  std::shared_ptr<QuerySocket> v4_;
  std::shared_ptr<QuerySocket> v6_;
  std::vector<LocalNetwork> searched_;
  std::map<QueryTarget, Enquiry> enquiries_;
  std::map<std::string, HostLookup> lookups_;
  std::deque<QueryTarget> queue_;
  Timer pace_;
};

ServerQuerier::ServerQuerier(EventLoop& loop) : state_(std::make_unique<State>(loop)) {}
ServerQuerier::~ServerQuerier() = default;

void ServerQuerier::search_nearby(const std::optional<IpAddress>& bind) {
  state_->search_nearby(bind);
}

void ServerQuerier::ask(const HostPort& server, const std::optional<IpAddress>& ip) {
  state_->ask(server, ip);
}

std::vector<QueriedServer> ServerQuerier::answers() const { return state_->answers(); }

}  // namespace tutti
