// What a centre costs with 1,000 members and 100 requests a second for its list, on one core.
#include "protocol/link/centre_call.hpp"
#include "protocol/link/server_list.hpp"
#include "protocol/link/stream/server_connection.hpp"
#include "protocol/link/stream_listener.hpp"
#include "server/community/member/check_ins.hpp"
#include "shared/system/descriptor_limit.hpp"
#include "tests/bench/median.hpp"
#include "tests/bench/server_rig.hpp"

namespace tutti {
namespace {

constexpr int kMembers = 1000;
constexpr int kListsPerSecond = 100;
constexpr int kRoomsOfMember = 12;
constexpr int kCallingThreads = 4;

// It signs its own messages and answers the centre's probe, but hosts nothing.
class LightMember {
 public:
  LightMember(EventLoop& loop, const std::string& url, int number)
      : line_(*CentreLine::over_http(url), key_, key_) {
    ServerSockets sockets = *bind_server_sockets(IpAddress::parse("127.0.0.1"), 0);
    HubSnapshot hub{
        .name = fmt::format("Community server {} in {:x}", number, random_word() % 0xffff),
        .max_players = 256,
        .max_rooms = 32,
        .levels = {{"overture"}, {"undertow"}, {"overdrive"}}};
    for (int room = 1; room <= kRoomsOfMember; ++room) {
      const std::string name = fmt::format("Room {:x}", random_word() % 0xffffffff);
      hub.rooms.push_back(
          {{.name = name, .members = room, .capacity = 300}, {.title = "Overture"}});
      news_.rooms.push_back({static_cast<std::uint64_t>(room), name});
    }
    news_.server = listing_of(hub, {"", sockets.port}, {});
    listener_.emplace(loop, std::move(sockets.stream), key_, ListenerLimits{},
                      StreamListener::Callbacks{});
  }

  [[nodiscard]] const PublicKey& key() const { return key_.public_key(); }

  // In a community of this size, every second check-in is an announcement.
  void check_in() {
    const bool announces = !is_listed_ || check_ins_++ % 2 == 0;
    news_.server.players = static_cast<int>(random_word() % 200);
    const Result<CheckedIn> answer = line_.ask_for<CheckedIn>(
        CheckIn{bans_version_, announces ? std::optional{news_} : std::nullopt}, 60s);
    require(answer && answer->is_trusted && answer->listing != ListingState::refused,
            "a member was refused");
    bans_version_ = answer->bans_version;
    is_listed_ |= !answer->codes.empty();
  }

 private:
  KeyPair key_ = KeyPair::generate();
  CentreLine line_;
  Announcement news_;
  Hash64 bans_version_;
  bool is_listed_ = false;
  std::uint64_t check_ins_ = random_word();
  std::optional<StreamListener> listener_;
};

// Does `work` with 0, 1, 2 and so on, that many times a second in all, on several threads.
class Pacers {
 public:
  Pacers(int per_second, const std::function<void(int)>& work) {
    for (int first = 0; first < kCallingThreads; ++first) {
      threads_.emplace_back([=, this, began = steady_now()](const std::stop_token& stop) {
        for (int turn = first; !stop.stop_requested(); turn += kCallingThreads, ++done) {
          std::this_thread::sleep_until(began + Duration{1s} * turn / per_second);
          work(turn);
        }
      });
    }
  }

  std::atomic<int> done = 0;

 private:
  std::vector<std::jthread> threads_;
};

// It takes the whole list but does not read it, which a hundred times a second would fill its core.
void fetch_as_a_game(std::uint16_t port) {
  EventLoop loop;
  std::size_t bytes = 0;
  std::optional<ServerConnection> connection;
  connection.emplace(
      loop, HostPort{"127.0.0.1", port}, std::nullopt,
      ServerConnection::Callbacks{
          .check_server_key = [](const PublicKey&) { return Ok{}; },
          .on_open =
              [&](const PublicKey&) { connection->send(encode_client_message(FindServers{})); },
          .on_message = [&](ByteView part) { bytes += part.size(); },
          .on_close = [&](const Error&) { loop.stop(); }});
  loop.run();
  require(bytes > sizeof(PublicKey) * kMembers, "a game was not given the whole list");
}

void fetch_as_a_script(const std::string& url) {
  const auto answer = WebClient::for_url(url)->ask({.method = "GET",
                                                    .path = "/api/v1/servers",
                                                    .patience = 60s,
                                                    .max_answer_bytes = kMaxServerListBytes});
  require(answer && answer->status == 200, "a script was not given the list");
}

struct Load {
  std::string_view title;
  std::function<void()> fetch;
};

void measure_centre() {
  raise_descriptor_limit();
  pin_to(0);
  const RunningServer::LevelTexts levels{{"bar", bar_level_json(1)}};
  RunningServer centre{levels};
  RunningServer idle{levels};
  pin_to(1);
  const std::string url = fmt::format("http://127.0.0.1:{}", centre.http_port());
  EventLoop loop;
  std::deque<LightMember> members;
  for (int number = 0; number < kMembers; ++number) {
    require(
        centre.admin({"trust", members.emplace_back(loop, url, number).key().hex()}).status == 0,
        "a member is not trusted");
  }
  loop.run_for(2s);

  const Pacers check_ins{
      static_cast<int>((kMembers * 1s + CheckIns::kInterval / 2) / CheckIns::kInterval),
      [&](int turn) { members[turn % kMembers].check_in(); }};
  while (Metrics{centre}["room_codes"] < kMembers * kRoomsOfMember) loop.run_for(500ms);
  loop.run_for(6s);
  require(CentreCall{loop, {{"127.0.0.1", centre.port()}}, FindServers{}}.await()->servers.size() ==
              kMembers,
          "some members are not listed");

  fmt::print("{:<44} {:4.1f}% of a core\n", "a server with no member",
             100 * share_of_core_over(loop, idle.process().id()));
  for (const auto& [title, fetch] :
       {Load{"and no list asked for", [] {}},
        Load{"and games asking for the list", [&] { fetch_as_a_game(centre.port()); }},
        Load{"and scripts asking for it as JSON", [&] { fetch_as_a_script(url); }}}) {
    const Instant began = steady_now();
    const double announced = Metrics{centre}["announcements_total"];
    const Pacers lists{kListsPerSecond, [&work = fetch](int /*turn*/) { work(); }};
    std::vector<double> shares(kRounds);
    for (double& share : shares) share = share_of_core_over(loop, centre.process().id());
    const double seconds = in_seconds(steady_now() - began);
    fmt::print(
        "{} members {:<33} {:4.1f}% of a core, {:.0f} MB; {:.0f} turns and {:.0f} announcements a "
        "second\n",
        kMembers, title, 100 * median_of(shares), megabytes_of(centre.process().id()),
        lists.done / seconds, (Metrics{centre}["announcements_total"] - announced) / seconds);
  }
}

}  // namespace
}  // namespace tutti

int main() try { tutti::measure_centre(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
