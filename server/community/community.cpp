#include "server/community/community.hpp"

#include <future>

#include "server/community/centre/centre.hpp"
#include "server/community/member/evacuation.hpp"
#include "server/community/member/moderator_relay.hpp"
#include "server/community/member/rank_relay.hpp"
#include "server/community/member/strike_relay.hpp"
#include "server/records/publish_queue.hpp"

namespace tutti {
namespace {

constexpr Duration kCommunityTurn = std::chrono::milliseconds{100};
constexpr Duration kGoodbyePatience = std::chrono::seconds{1};
constexpr std::size_t kMaxWaitingForCentre = 8;  // Each part has one request under way at most.

CentreTerms centre_terms_of(const Server& server) {
  const HostSettings& settings = server.settings();
  return {{settings.hub.name, server.public_address(), server.identity().public_key()},
          settings.open_listing};
}

CentreLine::Route route_to_own(Centre& centre) {
  const auto post = [&centre](ByteView message, Duration /*patience*/,
                              const std::stop_token& /*stop*/) {
    return centre.answer_member(message, IpAddress::from_v4({127, 0, 0, 1}));
  };
  return {post, "", centre.own_instance()};
}

class RunningCommunity final : public Community, CommunityLink {
 public:
  // Without a route, the server is its own centre.
  RunningCommunity(EventLoop& loop, Server& server, Publisher* publisher,
                   const std::optional<CentreLine::Route>& route, bool awaits_address)
      : server_(server),
        publisher_(publisher),
        centre_(loop, server.settings().data_dir, centre_terms_of(server)),
        line_(route.value_or(route_to_own(centre_)), server.identity(), server.signer()),
        thread_(std::in_place, loop, server.settings().data_dir, kMaxWaitingForCentre),
        check_ins_(server, line_, *thread_, awaits_address),
        evacuation_(server, line_, *thread_, [this] { return are_ranks_due(); }),
        strikes_(line_, *thread_),
        moderators_(server, line_, *thread_),
        home_(loop),
        timer_(loop) {
    if (publisher_ != nullptr) {
      boards_.emplace(loop, server.settings().data_dir, server.hub(), line_);
      ranks_.emplace(loop, server, line_, check_ins_, *boards_);
    }
    server_.set_community(this);
    take_turn();
    server_.take_status();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw here.
  ~RunningCommunity() override {
    server_.set_community(nullptr);
    line_.hang_up();
    thread_.reset();  // First, so that no announcement can follow the goodbye.
    if (check_ins_.may_be_listed()) std::ignore = line_.ask(Goodbye{}, kGoodbyePatience);
  }

  Result<Bytes> answer_member(ByteView message, const IpAddress& from) override {
    return centre_.answer_member(message, from);
  }

  Result<std::shared_ptr<const std::string>> servers_as_json(const std::string& host) override {
    if (leaves_questions_to_centre())
      return Error{"this server is a member, and its community's centre has the list"};
    return centre_.servers_as_json(host);
  }

  std::vector<ServerRooms> rooms_of_members() override { return centre_.rooms_of_members(); }

  Result<std::string> give_order(const std::string& server, const Order& order) override {
    if (!server.empty()) return centre_.order_member(server, order);
    const auto done = std::make_shared<std::promise<Result<std::string>>>();
    std::future<Result<std::string>> outcome = done->get_future();
    home_.post([this, done, order] { done->set_value(server_.obey(order)); });
    if (outcome.wait_for(ServerStatus::kStuckAfter) == std::future_status::ready)
      return outcome.get();
    return Error{"the server has not answered; it may yet do it"};
  }

 private:
  [[nodiscard]] bool is_member() const override { return publisher_ != nullptr; }
  [[nodiscard]] bool leaves_questions_to_centre() const {
    return is_member() && !centre_.is_in_use();
  }
  [[nodiscard]] bool are_ranks_due() const { return ranks_ && ranks_->is_busy(); }
  [[nodiscard]] bool can_evacuate() const {
    return check_ins_.is_in_touch() && (is_member() || centre_.is_in_use());
  }

  Result<std::vector<Bytes>> answer(const CentreQuestion& question,
                                    const PeerAddress& from) override {
    if (!leaves_questions_to_centre()) return centre_.answer(question, from);
    const std::optional<NamedServer> centre = line_.centre();
    if (!centre) return Error{"this server has not reached its community's centre yet"};
    return std::vector<Bytes>{encode_server_message(Referral{*centre})};
  }

  void look_up(PeerId asker, const PublicKey& key, const RecordsQuery& query) override {
    boards_->look_up(asker, key, query);
  }

  void fetch_ranks(const MatchId& match, const std::vector<PlayerInfo>& players) override {
    ranks_->await(match, players);
    publisher_->try_now();
  }

  [[nodiscard]] bool is_busy() const override {
    return are_ranks_due() || (can_evacuate() && evacuation_.is_busy());
  }

  [[nodiscard]] CommunityStatus status() const override {
    CommunityStatus status{.centre = community(), .is_member = is_member()};
    check_ins_.describe(status);
    centre_.describe(status);
    return status;
  }

  // What players are told. A server that stands alone is no community.
  [[nodiscard]] std::optional<NamedServer> community() const {
    if (is_member()) return check_ins_.belongs() ? line_.centre() : std::nullopt;
    return centre_.is_in_use() ? std::optional{centre_terms_of(server_).self} : std::nullopt;
  }

  void share_bans() {
    const BanWatch& watch = server_.bans();
    if (std::exchange(bans_revision_, watch.revision()) == watch.revision()) return;
    std::vector<Decision> bans = watch.known().pending;
    bans.insert(bans.end(), watch.known().recorded.begin(), watch.known().recorded.end());
    centre_.set_bans(bans, watch.known().strikes);
  }

  // Matches that were put off for minutes need not wait that out once the centre is back.
  void publish_what_waited() {
    thread_->ask(hasten_publications, [this](const Status& /*done*/) { publisher_->try_now(); });
  }

  void take_turn() {
    timer_.arm_after(kCommunityTurn, [this] { take_turn(); });
    centre_.set_terms(centre_terms_of(server_));
    share_bans();
    line_.sign_with(server_.signer());
    check_ins_.advance(*server_.status());
    server_.hub().operate().set_community(community());
    if (can_evacuate()) evacuation_.advance();
    if (!is_member()) return;

    ranks_->advance();
    const bool was_in_touch = std::exchange(is_in_touch_, check_ins_.is_in_touch());
    if (is_in_touch_ && !was_in_touch) publish_what_waited();
    if (!is_in_touch_) return;
    strikes_.advance();
    moderators_.advance(check_ins_.take_wish_for_rooms());
  }

  Server& server_;
  Publisher* const publisher_;
  Centre centre_;
  CentreLine line_;
  std::optional<StoreThread> thread_;
  CheckIns check_ins_;
  Evacuation evacuation_;
  StrikeRelay strikes_;
  ModeratorRelay moderators_;
  Mailbox home_;
  std::optional<BoardRelay> boards_;  // Only a member has these two.
  std::optional<RankRelay> ranks_;
  std::optional<std::uint64_t> bans_revision_;
  bool is_in_touch_ = false;
  Timer timer_;
};

}  // namespace

Result<std::unique_ptr<Community>> Community::start(EventLoop& loop, Server& server,
                                                    Publisher* publisher, bool awaits_address) {
  std::optional<CentreLine::Route> route;
  if (publisher != nullptr) {
    Result<CentreLine::Route> over_http = CentreLine::over_http(server.settings().publish_url);
    if (!over_http) return over_http.error();
    route = *std::move(over_http);
  }
  return std::unique_ptr<Community>{
      std::make_unique<RunningCommunity>(loop, server, publisher, route, awaits_address)};
}

}  // namespace tutti
