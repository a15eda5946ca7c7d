#include <csignal>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link/bot_crowd.hpp"
#include "protocol/link/centre_call.hpp"
#include "protocol/link/invite.hpp"
#include "protocol/link/server_list.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/desync_report.hpp"
#include "shared/replay/log_to_replay.hpp"
#include "shared/system/descriptor_limit.hpp"
#include "shared/system/files.hpp"
#include "shared/system/password_argument.hpp"

namespace tutti {
namespace {

struct BotsFlags {
  std::string connect;
  std::string community;
  int count = 1;
  int rooms = 1;
  std::string room;
  std::string level;
  std::string mode = "survival";
  int lives = MatchOptions{}.lives;
  std::optional<double> speed;
  int seed = 0;
  std::string style = "dodge";
  std::string name = "bot";
  PasswordArgument password;
  std::string save_replay;
  bool drop_in = false;
  bool publish = false;
  bool spectate = false;
  bool no_simulate = false;
  bool json = false;
};

struct BotReport {
  int ticks = 0;
  int hits = 0;
  Hash64 final_hash;
  int hashes_checked = 0;
  int desyncs = 0;
  int corrections = 0;
  int filled_ticks = 0;
  std::string transport;
  bool saw_the_end = false;
  bool saved = false;
};

BotReport report_on(const JoinedMatch& match, Instant now) {
  const MatchEnd* end = match.end();
  BotReport report{.transport = match.channel().quality(now).tunnelled ? "tcp" : "udp",
                   .saw_the_end = end != nullptr,
                   .saved = end != nullptr && end->saved};
  const std::size_t slot = match.slot() ? match.slot()->index : kMaxPlayers;
  if (const auto* live = dynamic_cast<const LiveMatch*>(&match)) {
    const Match& confirmed = live->confirmed().match();
    report.ticks = confirmed.tick.index;
    report.final_hash = confirmed.state_hash;
    report.hashes_checked = live->hashes_checked();
    report.desyncs = live->desyncs();
    report.corrections = live->corrections();
    report.saw_the_end = end != nullptr && confirmed.finished;
    if (slot >= confirmed.avatars.size()) return report;
    report.hits = confirmed.avatars[slot].hits;
    report.filled_ticks = live->confirmed().filled_ticks()[slot];
  } else if (end != nullptr) {  // A load test computes nothing, so the server's word is all.
    report.ticks = end->result.ticks.index;
    report.final_hash = end->result.final_hash;
    if (slot >= end->result.standings.size()) return report;
    report.hits = end->result.standings[slot].hits;
    report.filled_ticks = end->filled_ticks[slot];
  }
  return report;
}

std::string rank_in_words(const RunRank* rank) {
  if (rank == nullptr) return "";
  if (rank->rank == 0) return ", unranked: " + rank->why_unranked;
  return fmt::format(", rank {} of {}", rank->rank, rank->board_size);
}

void add_rank(const RunRank* rank, nlohmann::ordered_json& player) {
  for (const char* field : {"rank", "board_size", "unranked"}) player[field] = nullptr;
  if (rank == nullptr) return;
  if (rank->rank == 0) {
    player["unranked"] = rank->why_unranked;
  } else {
    player["rank"] = rank->rank;
    player["board_size"] = rank->board_size;
  }
}

void print_bot_reports(const BotCrowd& crowd, const std::vector<BotReport>& reports, bool json) {
  auto players = nlohmann::ordered_json::array();
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const BotReport& report = reports[i];
    const std::string name = printable(crowd.bots()[i].name);
    const std::string room = printable(crowd.bots()[i].room);
    players.push_back({{"name", name},
                       {"room", room},
                       {"ticks", report.ticks},
                       {"hits", report.hits},
                       {"final_hash", report.final_hash.hex()},
                       {"hashes_checked", report.hashes_checked},
                       {"desyncs", report.desyncs},
                       {"corrections", report.corrections},
                       {"filled_ticks", report.filled_ticks},
                       {"transport", report.transport},
                       {"saved", report.saved}});
    add_rank(crowd.bots()[i].rank(), players.back());
    if (json) continue;
    fmt::print(
        "{} in {}: {} ticks, {} hits, final hash {}, {} hashes checked, {} desyncs, "
        "{} corrections, {} filled ticks, over {}{}\n",
        name, room, report.ticks, report.hits, report.final_hash.hex(), report.hashes_checked,
        report.desyncs, report.corrections, report.filled_ticks, report.transport,
        rank_in_words(crowd.bots()[i].rank()));
  }
  if (json) fmt::print("{}\n", nlohmann::ordered_json{{"players", players}}.dump());
}

Result<Invite> invite_of(const BotsFlags& flags) {
  const std::optional<RoomCode> code = RoomCode::parse(flags.connect);
  if (!code || flags.community.empty()) return Invite::parse(flags.connect);
  const Result<Invite> centre = Invite::parse(flags.community);
  if (!centre) return centre.error();
  EventLoop loop;
  CentreCall call{loop, *centre, FindRoom{*code}};
  const Result<CentreAnswer>& answer = call.await();
  if (!answer) return answer.error();
  return invite_to(answer->room->server, answer->room->room);
}

Result<BotCrowdOptions> crowd_options(const BotsFlags& flags) {
  const Result<Invite> invite = invite_of(flags);
  if (!invite) return invite.error();
  const Result<Mode> mode = parse_mode(flags.mode);
  if (!mode) return mode.error();
  const Result<BotStyle> style = parse_bot_style(flags.style);
  if (!style) return style.error();
  const Result<int> speed = speed_from_factor(flags.speed.value_or(1));
  if (!speed) return speed.error();
  if (flags.rooms > flags.count) return Error{"--rooms cannot exceed --count", ErrorKind::usage};
  const Result<std::string> password = flags.password.read(kMaxLabelBytes);
  if (!password) return password.error();

  JoinRoom join{.room = flags.room.empty() ? invite->room : flags.room,
                .password = *password,
                .spectate = flags.spectate,
                .settings = {.drop_in = flags.drop_in, .publish = flags.publish}};
  if (!flags.level.empty()) join.settings.playlist = {flags.level};
  join.settings.options = {*mode, flags.lives, *speed, {static_cast<std::uint32_t>(flags.seed)}};
  return BotCrowdOptions{.server = invite->server,
                         .server_key = invite->key,
                         .count = flags.count,
                         .rooms = flags.rooms,
                         .join = std::move(join),
                         .name_prefix = flags.name,
                         .style = *style,
                         .is_load_test = flags.no_simulate};
}

void warn_of_other_settings(const BotCrowd& crowd, const BotsFlags& flags) {
  const std::optional<RoomState>& room = crowd.bots().front().client->session().room();
  if (!room || flags.level.empty() || room->level.name == flags.level) return;
  fmt::print(stderr, "warning: room '{}' was there already, and plays '{}'\n", room->name,
             room->level.name);
}

Status run_crowd(BotCrowd& crowd, EventLoop& loop, const BotsFlags& flags) {
  using namespace std::chrono_literals;
  const auto interrupted = std::make_shared<bool>(false);
  loop.on_signal({SIGINT, SIGTERM}, [interrupted](int /*signal*/) { *interrupted = true; });
  const auto run_until = [&](bool (BotCrowd::*is_reached)() const) {
    while (!(crowd.*is_reached)() && !crowd.failure() && !*interrupted) loop.run_for(10ms);
    return (crowd.*is_reached)();
  };
  if (run_until(&BotCrowd::have_all_joined)) {
    fmt::print(stderr, "all {} have joined\n", flags.count);
    warn_of_other_settings(crowd, flags);
  }
  const bool played = run_until(&BotCrowd::are_all_done);
  crowd.leave();
  for (const Instant limit = steady_now() + 2s; !crowd.have_all_left() && steady_now() < limit;) {
    loop.run_for(5ms);
  }
  if (played) return Ok{};
  return crowd.failure().value_or(Error{"interrupted"});
}

ExitStatus report_desync(ByteView desync_report) {
  const std::string file =
      sha256(desync_report).hex().substr(0, 16) + std::string{kDesyncReportExtension};
  if (const Status saved = write_file(file, desync_report); !saved) report(saved.error());
  return report({"a client's hashes differ from the server's; run: tuttictl desync " + file});
}

ExitStatus run_bots(const BotsFlags& flags) {
  Result<BotCrowdOptions> options = crowd_options(flags);
  if (!options) return report(options.error());
  std::vector<BotReport> reports(flags.count);
  Bytes replay;
  Bytes desync_report;
  options->on_match_over = [&](std::size_t bot, const JoinedMatch& match) {
    reports[bot] = report_on(match, steady_now());
    if (bot == 0 && !flags.save_replay.empty()) {
      replay = replay_of_log(match.header(), match.log(), match.result());
    }
    const auto* live = dynamic_cast<const LiveMatch*>(&match);
    if (live != nullptr && live->desync() && desync_report.empty())
      desync_report = live->desync()->report;
  };

  options->on_announcement = [](const std::string& text) {
    fmt::print(stderr, "the server says: {}\n", text);
  };
  raise_descriptor_limit();
  EventLoop loop;
  BotCrowd crowd{loop, *std::move(options)};
  if (const Status played = run_crowd(crowd, loop, flags); !played) {
    const bool lacks_community = flags.community.empty() && RoomCode::parse(flags.connect);
    return report(
        {played.error().message +
             (lacks_community ? " If it is a room's code, also give --community CENTRE." : ""),
         played.error().kind});
  }
  print_bot_reports(crowd, reports, flags.json);
  if (!flags.save_replay.empty()) {
    if (const Status saved = write_file(flags.save_replay, replay); !saved)
      return report(saved.error());
  }
  if (!desync_report.empty()) return report_desync(desync_report);
  if (!std::ranges::all_of(reports, &BotReport::saw_the_end)) {
    return report({"a client never got the end of its match"});
  }
  return ExitStatus::fine;
}

void describe_bots(Command command) {
  const auto flags = std::make_shared<BotsFlags>();
  command.option("--connect", "HOST:PORT", flags->connect,
                 "The server, an invite, or a room's code");
  command.option("--community", "CENTRE", flags->community, "Where to look a code up");
  command.require("--connect");
  command.option("--count", {1, 20'000}, flags->count, "How many clients; 1 by default");
  command.option("--rooms", {1, 10'000}, flags->rooms, "Spread them over NAME-1, NAME-2 and so on");
  command.option("--room", "NAME", flags->room, "The room to join or create; 'main' by default");
  command.option("--level", "NAME", flags->level, "For a new room: one of the server's levels");
  command.option("--mode", "M", flags->mode, "For a new room: survival (default), coop or rescue");
  command.option("--lives", {0, kMaxLives}, flags->lives,
                 "A new room's lives: 3 by default, 0 is zen");
  command.option("--speed", flags->speed, "A new room's speed, from 0.5 to 2");
  command.option("--seed", {0, kMaxSeed}, flags->seed,
                 "A new room's seed; 0 lets the server draw one");
  command.flag("--drop-in", flags->drop_in, "For a new room: latecomers join a coop match");
  command.flag("--publish", flags->publish,
               "For a new room: publish its matches though it is locked");
  command.option("--style", "S", flags->style,
                 "How they play: dodge (default), casual, wander, cursor or idle");
  command.flag("--spectate", flags->spectate, "Watch instead of playing");
  command.option("--name", "PREFIX", flags->name, "They are named PREFIX1, PREFIX2 and so on");
  flags->password.add_to(command);
  command.option("--save-replay", "FILE", flags->save_replay, "The first client's match, unsigned");
  command.flag("--no-simulate", flags->no_simulate, "Only send inputs, for load tests");
  command.flag("--json", flags->json, "Print the result as JSON");
  command.examples(
      {"tuttictl bots --connect localhost:27115 --count 3",
       "tuttictl bots --connect localhost --count 64 --rooms 8 --style wander --json"});
  command.action([flags] { return run_bots(*flags); });
}

const Subcommand kBotsCommand{"bots", "Joins real clients to a server and plays one match.",
                              describe_bots};

}  // namespace
}  // namespace tutti
