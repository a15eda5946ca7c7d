#include "server/host/local_server.hpp"

#include <future>

#include "protocol/link/bot_crowd.hpp"
#include "server/host/level_library.hpp"
#include "server/host/loop_thread.hpp"
#include "server/host/server.hpp"

namespace tutti {
namespace {

constexpr std::string_view kLocalLevel = "local";
constexpr UploadLimits kHostedUploads{.max_bytes = std::size_t{64} << 20, .max_held = 4};
// Among friends nobody floods the boards, and they want them for their own levels and seeds too.
constexpr NewBoards kBoardsAmongFriends{
    .uploads = true, .chosen_seeds = true, .early_ends = true, .any_rules = true};

// Drives the bots on this thread, until it is handed over to their own.
Status gather(BotCrowd& bots, EventLoop& loop) {
  while (!bots.have_all_joined() && !bots.failure()) loop.run_for(std::chrono::milliseconds{2});
  if (bots.failure()) return *bots.failure();
  return Ok{};
}

}  // namespace

struct LocalServer::State {
  explicit State(const std::shared_ptr<const PausableClock>& clock)
      : server_thread(clock), bot_thread(clock) {}

  LoopThread server_thread;
  LoopThread bot_thread;
  std::unique_ptr<Server> server;
  std::unique_ptr<BotCrowd> bots;
  std::promise<void> ended;
  std::string host;
  JoinRoom room;
};

LocalServer::LocalServer(std::unique_ptr<State> state) : state_(std::move(state)) {}

Result<std::unique_ptr<LocalServer>> LocalServer::serve(
    HostSettings settings, JoinRoom room, const std::shared_ptr<const PausableClock>& clock) {
  auto state = std::make_unique<State>(clock);
  state->room = std::move(room);
  state->host = is_every_address(settings.bind) ? "127.0.0.1" : settings.bind->text();
  settings.tick_threads = 1;
  settings.shares_data_dir = true;
  Result<std::unique_ptr<Server>> server = Server::start(
      state->server_thread.loop(), settings, [&ended = state->ended] { ended.set_value(); });
  if (!server) return server.error();
  state->server = *std::move(server);
  state->server_thread.start();
  return std::unique_ptr<LocalServer>{new LocalServer{std::move(state)}};
}

Result<std::unique_ptr<LocalServer>> LocalServer::start(const HostedServerOptions& options) {
  HostSettings settings{.bind = options.bind, .port = options.port, .data_dir = options.data_dir};
  settings.hub.name = options.name;
  settings.hub.password = options.password;
  settings.hub.levels = offered_builtins();
  settings.hub.uploads = kHostedUploads;
  settings.hub.doorkeeper = options.doorkeeper;
  settings.hub.is_hosted = true;
  if (options.doorkeeper) settings.hub.new_boards = kBoardsAmongFriends;
  JoinRoom room{.room = "main", .settings = {.options = {.mode = Mode::rescue}}};
  for (const auto& level : settings.hub.levels)
    room.settings.playlist.push_back(level->summary.name);
  return serve(std::move(settings), std::move(room), {});
}

Result<std::unique_ptr<LocalServer>> LocalServer::start(
    const LocalServerOptions& options, const std::shared_ptr<const PausableClock>& clock) {
  HostSettings settings{
      .bind = IpAddress::parse("127.0.0.1"), .port = 0, .data_dir = options.data_dir};
  settings.answers_searches = false;
  settings.hub.name = "Local game";
  if (options.opens_boards) settings.hub.new_boards = kBoardsAmongFriends;
  settings.hub.allows_restarts = true;
  settings.hub.practice_from = options.options.practice_from;
  settings.hub.levels = {offer_level(kLocalLevel, options.level)};
  Result<std::unique_ptr<LocalServer>> served =
      serve(std::move(settings),
            {.room = "main", .settings = {{std::string{kLocalLevel}}, options.options}}, clock);
  if (!served || options.bots == 0) return served;

  std::unique_ptr<LocalServer> local = *std::move(served);
  State& running = *local->state_;
  running.bots = std::make_unique<BotCrowd>(running.bot_thread.loop(),
                                            BotCrowdOptions{.server = local->address(),
                                                            .count = options.bots,
                                                            .join = running.room,
                                                            .name_prefix = "Bot ",
                                                            .style = options.bot_style,
                                                            .follows_people = true});
  running.bots->levels().add(make_ready(options.level));
  if (Status joined = gather(*running.bots, running.bot_thread.loop()); !joined)
    return joined.error();
  running.bot_thread.start();
  return local;
}

LocalServer::~LocalServer() {
  state_->bot_thread.finish();
  state_->bots.reset();
  const std::future<void> ended = state_->ended.get_future();
  state_->server_thread.post([this] { state_->server->end_now(); });
  ended.wait();
  state_->server_thread.finish();
}

HostPort LocalServer::address() const { return {state_->host, state_->server->port()}; }
const PublicKey& LocalServer::key() const { return state_->server->identity().public_key(); }
const JoinRoom& LocalServer::room() const { return state_->room; }

}  // namespace tutti
