#include <fmt/format.h>

#include "server/ctl/matches/input_script.hpp"
#include "server/ctl/matches/match_report.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/replay/offline_match.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

struct SimulateOptions {
  std::string level;
  int seed = 0;
  std::string mode = "survival";
  int lives = MatchOptions{}.lives;
  std::optional<double> speed;
  std::optional<int> time_limit;
  std::optional<double> from;
  std::vector<std::string> inputs;
  int bots = 0;
  std::string style = "dodge";
  bool trace = false;
  std::string save_replay;
  bool json = false;
};

struct Cast {
  std::vector<PlayerInfo> players;
  std::vector<std::unique_ptr<Bot>> bots;
};

Result<MatchOptions> match_options_from(const SimulateOptions& options) {
  const Result<Mode> mode = parse_mode(options.mode);
  if (!mode) return mode.error();
  const Result<int> speed = speed_from_factor(options.speed.value_or(1));
  if (!speed) return speed.error();
  return MatchOptions{*mode, options.lives, *speed, Seed{static_cast<std::uint32_t>(options.seed)}};
}

Result<Cast> cast_from(const SimulateOptions& options) {
  Cast cast;
  if (std::ssize(options.inputs) > kMaxPlayers) {
    return Error{fmt::format("a match has at most {} players", kMaxPlayers), ErrorKind::usage};
  }
  for (const std::string& file : options.inputs) {
    Result<std::vector<ScriptEntry>> script = read_input_script(file);
    if (!script) return script.error();
    const bool is_alone = options.inputs.size() == 1;
    cast.players.push_back(
        {.name = is_alone ? "script" : fmt::format("script{}", cast.bots.size() + 1), .bot = true});
    cast.bots.push_back(make_scripted_bot(*std::move(script)));
  }
  if (!cast.bots.empty()) return cast;
  if (options.bots == 0) return Error{"say who plays: --inputs FILE or --bots N", ErrorKind::usage};
  const Result<BotStyle> style = parse_bot_style(options.style);
  if (!style) return style.error();
  for (int number = 1; number <= options.bots; ++number) {
    cast.players.push_back({.name = fmt::format("bot{}", number), .bot = true});
    cast.bots.push_back(make_bot(*style, number));
  }
  return cast;
}

// It has neither an id nor a date, so that the same command writes the same replay.
MatchHeader offline_header(const LoadedLevel& loaded, MatchOptions options,
                           std::vector<PlayerInfo> players) {
  const bool takes_level_seed = options.seed == Seed{} && loaded.level->seed != Seed{};
  if (options.seed == Seed{}) options.seed = takes_level_seed ? loaded.level->seed : Seed{1};
  return {.level = loaded.id,
          .level_title = loaded.title,
          .options = options,
          .seed_source = takes_level_seed ? SeedSource::level : SeedSource::chosen,
          .players = std::move(players)};
}

Status simulate(const SimulateOptions& options) {
  Result<MatchOptions> rules = match_options_from(options);
  if (!rules) return rules.error();
  Result<Cast> cast = cast_from(options);
  if (!cast) return cast.error();
  const Result<LoadedLevel> loaded = open_level_argument(options.level);
  if (!loaded) return loaded.error();
  if (options.from) {
    const Result<LevelTime> start =
        practice_start_at(*options.from, loaded->level->length, loaded->level->fps);
    if (!start) return start.error();
    rules->practice_from = *start;
  }

  const MatchHeader header = offline_header(*loaded, *rules, cast->players);
  const TickCount limit = options.time_limit ? TickCount{*options.time_limit * kTicksPerSecond}
                                             : default_time_limit(*loaded->level, *rules);
  OfflineMatch offline{header, std::make_shared<const BakedLevel>(loaded->level),
                       std::move(cast->bots), limit};
  while (!offline.match().finished) {
    offline.step();
    if (options.trace) print_trace_line(offline.match());
  }
  if (offline.ran_out_of_time()) {
    fmt::print(stderr, "warning: the match was ended at its time limit of {} s\n",
               limit.value / kTicksPerSecond);
  }
  print_result(header, offline.result(), options.json);
  if (options.save_replay.empty()) return Ok{};
  return write_file(options.save_replay, offline.take_replay());
}

void describe_simulate(Command command) {
  const auto options = std::make_shared<SimulateOptions>();
  command.option("level", "LEVEL", options->level, "A level's file or folder, or a built-in name");
  command.option("--seed", {0, kMaxSeed}, options->seed,
                 "Fixes the random values. Default: the level's seed, else 1");
  command.option("--mode", "M", options->mode, "survival (default), coop or rescue");
  command.option("--lives", {0, kMaxLives}, options->lives,
                 "Each player's lives, 3 by default; with 0, hits cost nothing");
  command.option("--speed", options->speed, "How fast the level plays, from 0.5 to 2");
  command.option("--time-limit", {1, kMaxMatchTicks.index / kTicksPerSecond}, options->time_limit,
                 "Ends the match after this many seconds. Default: five times the level's duration "
                 "and a minute");
  command.option("--from", options->from,
                 "Practise from this many seconds into the level: unranked, and with checkpoints");
  command.option("--inputs", "FILE", options->inputs,
                 "A JSON script for one player; repeat it for each");
  command.option("--bots", {1, kMaxPlayers}, options->bots, "How many bots play");
  command.option("--style", "S", options->style, "dodge (default), casual, wander, cursor or idle");
  command.exclude("--inputs", "--bots");
  command.exclude("--inputs", "--style");
  command.flag("--trace", options->trace, "First print one line of JSON for each tick");
  command.option("--save-replay", "FILE", options->save_replay, "Write the match's replay");
  command.flag("--json", options->json, "Print the result as JSON");
  command.examples({"tuttictl simulate my-level/ --bots 4 --save-replay run.tuttireplay",
                    "tuttictl simulate my-level/ --inputs moves.json --trace --json"});
  command.action([options] {
    const Status done = simulate(*options);
    return done ? ExitStatus::fine : report(done.error());
  });
}

const Subcommand kSimulateCommand{"simulate", "Plays a match offline, as fast as it can.",
                                  describe_simulate};

}  // namespace
}  // namespace tutti
