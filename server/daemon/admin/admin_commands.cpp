#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/daemon/admin/admin_request.hpp"
#include "server/host/log.hpp"
#include "shared/core/text.hpp"

// The commands that need only the running server.
namespace tutti {
namespace {

std::int64_t whole_seconds(Duration span) { return span / std::chrono::seconds{1}; }

std::string_view phase_word(ServerPhase phase) {
  if (phase == ServerPhase::serving) return "serving";
  return phase == ServerPhase::draining ? "draining" : "stopping";
}

std::string community_in_words(const CommunityStatus& community) {
  if (!community.is_member)
    return community.centre
               ? fmt::format("the centre, listing {} servers", community.listed_servers)
               : "none";
  return community.trouble.empty() ? "a member of " + community.centre->name : community.trouble;
}

std::string_view activity_of(const PlayerSnapshot& present) {
  if (!present.connected) return "away";
  if (present.playing) return "playing";
  return present.spectator ? "watching" : "waiting";
}

}  // namespace

AdminCommands::AdminCommands(EventLoop& loop, Server& server, Reloader& reloader)
    : server_(server),
      reloader_(reloader),
      decisions_(loop, server.settings().data_dir, AdminSocket::kMaxCalls),
      names_timer_(loop) {
  watch_names();
  Result<std::unique_ptr<AdminSocket>> socket = AdminSocket::open(
      loop, server.settings().data_dir,
      [this](std::string_view line, const AdminSocket::Answer& answer) { take(line, answer); });
  if (socket) {
    socket_ = *std::move(socket);
  } else {
    log_warning("tuttictl admin will not work: " + socket.error().message);
  }
}

void AdminCommands::take(std::string_view line, const AdminSocket::Answer& answer) {
  static const std::map<std::string_view, void (AdminCommands::*)(const Request&)> commands{
      {"status", &AdminCommands::show_status},
      {"rooms", &AdminCommands::show_rooms},
      {"players", &AdminCommands::show_players},
      {"say", &AdminCommands::say},
      {"kick", &AdminCommands::kick},
      {"mute", &AdminCommands::give_order},
      {"unmute", &AdminCommands::give_order},
      {"end", &AdminCommands::give_order},
      {"close", &AdminCommands::give_order},
      {"reload", &AdminCommands::reload},
      {"drain", &AdminCommands::drain},
      {"resume", &AdminCommands::resume},
      {"bans", &AdminCommands::show_bans},
      {"ban", &AdminCommands::add_ban},
      {"unban", &AdminCommands::lift_ban},
      {"keys", &AdminCommands::show_keys},
      {"trust", &AdminCommands::trust},
      {"withdraw", &AdminCommands::withdraw},
      {"rotate-key", &AdminCommands::rotate_key}};
  // What is nested is dropped as it is read: copying a deep value could overflow the stack.
  const auto is_flat = [](int depth, AdminJson::parse_event_t, AdminJson&) { return depth <= 1; };
  const Request request{AdminJson::parse(line, is_flat, false), answer};
  const std::string name = request.text("command");
  const auto command = commands.find(name);
  if (command == commands.end()) {
    return request.refuse({fmt::format("this server has no command '{}'", printable(name))});
  }
  (this->*command->second)(request);
}

void AdminCommands::show_status(const Request& request) {
  const std::shared_ptr<const ServerStatus> status = server_.take_status();
  request.answer(
      {{"name", status->hub.name},
       {"version", status->version},
       {"state", phase_word(status->phase)},
       {"healthy", status->is_healthy(steady_now())},
       {"storage", status->storage_fault.empty() ? "ok" : status->storage_fault},
       {"community", community_in_words(status->community)},
       {"listing", status->community.listing},
       {"uptime_s", whole_seconds(status->uptime())},
       {"port", status->port},
       {"page", page_},
       {"key", status->signing_key.hex()},
       {"identity", status->identity.hex()},
       {"levels", status->hub.levels.size()},
       {"rooms", status->hub.rooms.size()},
       {"players", std::ranges::count(status->hub.players, true, &PlayerSnapshot::connected)},
       {"max_players", status->hub.max_players},
       {"matches_running", status->running_matches},
       {"matches_ended", status->hub.counters.matches_ended},
       {"matches_to_rank", status->ranking.waiting}});
}

void AdminCommands::show_rooms(const Request& request) {
  const HubSnapshot hub = server_.hub().operate().snapshot(steady_now());
  AdminJson rooms = AdminJson::array();
  for (const RoomSnapshot& room : hub.rooms) {
    rooms.push_back({{"name", room.summary.name},
                     {"level", room.level.name},
                     {"mode", mode_name(room.options.mode)},
                     {"players", room.summary.members},
                     {"locked", room.summary.locked},
                     {"playing", room.summary.playing},
                     {"match_s", whole_seconds(room.match_age)},
                     {"code", room.code ? room.code->text() : ""}});
  }
  request.answer({{"rooms", rooms}});
}

void AdminCommands::show_players(const Request& request) {
  const HubSnapshot hub = server_.hub().operate().snapshot(steady_now());
  AdminJson players = AdminJson::array();
  for (const PlayerSnapshot& present : hub.players) {
    players.push_back({{"fingerprint", fingerprint_of(present.player.key).hex()},
                       {"address", present.address.text()},
                       {"state", activity_of(present)},
                       {"connected_s", whole_seconds(present.connected_for)},
                       {"bot", present.player.bot},
                       {"room", present.room},
                       {"name", present.player.name},
                       {"key", present.player.key.hex()}});
  }
  request.answer({{"players", players}});
}

void AdminCommands::say(const Request& request) {
  const std::string text = request.text("target");
  const std::string room = request.text("room");
  const Result<int> told =
      server_.hub().operate().say(text, room.empty() ? std::nullopt : std::optional{room});
  if (!told) return request.refuse(told.error());
  request.confirm(fmt::format("told {} players: {}", *told, text), {{"told", *told}});
}

void AdminCommands::watch_names() {
  lookalikes_.note(server_.status()->hub.players);
  names_timer_.arm_after(ServerStatus::kInterval, [this] { watch_names(); });
}

Result<TargetQuery> AdminCommands::target_query(const Request& request) {
  const Result<TargetKind> kind = parse_target_kind(request.text("as"));
  if (!kind) return kind.error();
  TargetQuery query{request.text("target"), *kind,
                    server_.hub().operate().snapshot(steady_now()).players};
  lookalikes_.note(query.present);
  if (const auto bearer = lookalikes_.bearer_of(query.text)) query.former_names.push_back(*bearer);
  return query;
}

void AdminCommands::kick(const Request& request) {
  const Result<TargetQuery> query = target_query(request);
  const Result<PlayerInfo> player = query ? find_present_player(*query) : query.error();
  if (!player) return request.refuse(player.error());
  server_.hub().operate().kick(player->key, request.text("reason"), steady_now());
  request.confirm(fmt::format("kicked {} '{}'", fingerprint_of(player->key).hex(), player->name),
                  {{"key", player->key.hex()}});
}

void AdminCommands::give_order(const Request& request) {
  const auto kind = static_cast<OrderKind>(std::ranges::find(kOrderNames, request.text("command")) -
                                           kOrderNames.begin());
  const std::int64_t seconds = parse_whole(request.text("seconds")).value_or(kUsualMuteSeconds);
  if (seconds > kMaxMuteSeconds) return request.refuse({"a mute lasts 30 days at most"});
  Order order{kind, request.text("target"), printable(request.text("reason"), kMaxReasonBytes),
              printable(request.text("who"), kMaxModeratorBytes),
              static_cast<std::int32_t>(std::max<std::int64_t>(seconds, 1))};
  if (kind <= OrderKind::unmute && !PublicKey::parse(order.target)) {
    const Result<TargetQuery> query = target_query(request);
    const Result<PlayerInfo> player = query ? find_present_player(*query) : query.error();
    if (!player) return request.refuse(player.error());
    order.target = player->key.hex();
  }
  const Result<std::string> done = server_.obey(order);
  if (!done) return request.refuse(done.error());
  request.answer({{"message", *done}});
}

void AdminCommands::reload(const Request& request) {
  reloader_.reload([request](const Result<ReloadReport>& report) {
    if (!report) return request.refuse(report.error());
    std::string message = fmt::format("the server offers {} levels", report->levels);
    if (!report->needs_restart.empty()) {
      message += fmt::format("; only a restart changes {}", fmt::join(report->needs_restart, ", "));
    }
    request.confirm(message, {{"levels", report->levels},
                              {"warnings", report->warnings},
                              {"needs_restart", report->needs_restart}});
  });
}

void AdminCommands::drain(const Request& request) {
  if (const Status entered = server_.enter(ServerPhase::draining); !entered) {
    return request.refuse(entered.error());
  }
  const std::size_t running = server_.hub().running_matches();
  request.confirm(fmt::format("no new match starts; {} are running", running),
                  {{"matches_running", running}});
}

void AdminCommands::resume(const Request& request) {
  if (const Status entered = server_.enter(ServerPhase::serving); !entered) {
    return request.refuse(entered.error());
  }
  request.confirm("matches may start");
}

}  // namespace tutti
