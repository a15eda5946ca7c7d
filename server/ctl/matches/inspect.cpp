#include <fmt/chrono.h>

#include "server/ctl/data_argument.hpp"
#include "server/ctl/matches/match_report.hpp"
#include "server/ctl/matches/replay_checker.hpp"
#include "server/ctl/subcommand.hpp"
#include "server/records/moderation.hpp"
#include "server/records/queries.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/report_json.hpp"
#include "shared/review/copy_finder.hpp"

namespace tutti {
namespace {

struct InspectOptions {
  std::string file;
  CheckerOptions checker;
  bool json = false;
};

void print_fact(std::string_view label, std::string_view text) {
  fmt::print("{:9}{}\n", label, text);
}

// The header is a stranger's word, and not every number is a date.
std::string start_text(std::int64_t started_at) {
  constexpr std::int64_t kYear10000 = 253'402'300'800;
  if (started_at <= 0 || started_at >= kYear10000) return "unknown";
  return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(static_cast<std::time_t>(started_at)));
}

std::string_view ranking_text(const RankingTerms& terms) {
  if (terms.is_private) return "private, and so unranked";
  if (terms.new_board == NewBoard::never) return "public; opens no board";
  if (terms.new_board == NewBoard::always) return "public; may open a board";
  return "public; may open a board unless it was ended early";
}

void print_match_header(const MatchHeader& header) {
  const MatchOptions& options = header.options;
  print_fact("match", header.id == MatchId{} ? "played offline" : header.id.hex());
  print_fact("started", start_text(header.started_at));
  print_fact("level", fmt::format("{} ({})", printable(header.level_title), header.level.hex()));
  if (header.options.practice_from) print_fact("practice", "it is never ranked");
  print_fact("rules", fmt::format("version {}, {}, lives {}, speed {:g}", header.rules_version(),
                                  mode_name(options.mode), options.lives, options.speed / 100.0));
  print_fact("seed",
             fmt::format("{} ({})", options.seed.value, seed_source_name(header.seed_source)));
  if (header.id != MatchId{}) print_fact("ranking", ranking_text(header.ranking));
}

void print_identities(std::span<const PlayerInfo> players) {
  fmt::print("\nslot  {:64}  name\n", "key");
  for (std::size_t slot = 0; slot < players.size(); ++slot) {
    const PlayerInfo& player = players[slot];
    fmt::print("{:4}  {:64}  {}{}\n", slot, player.key == PublicKey{} ? "none" : player.key.hex(),
               player.bot ? "[bot] " : "", player.name);
  }
}

void print_run_figures(const Verification& found) {
  fmt::print("\nslot  rank  progress  hits  dashes  ticks alive  filled  changes/s  late dodges\n");
  for (std::size_t slot = 0; slot < found.figures.size(); ++slot) {
    const Standing& standing = found.result->standings[slot];
    const RunFigures& run = found.figures[slot];
    fmt::print("{:4}  {:4}  {:7.1f}%  {:4}  {:6}  {:11}  {:6}  {:9.1f}  {:11}\n", slot,
               standing.rank, 100 * standing.progress, standing.hits, standing.dashes,
               run.ticks_alive, run.filled_ticks, run.changes_per_second, run.last_moment_dodges);
  }
}

void print_hit_list(const Verification& found) {
  if (found.hits.empty()) return;
  fmt::print("\n   tick  level time  slot  hit by\n");
  for (const Hit& hit : found.hits) {
    fmt::print("{:7}  {:8.2f} s  {:4}  {}\n", hit.tick.index, hit.level_seconds, hit.slot.index,
               hit.hazard);
  }
}

void print_inspection(const Verification& found) {
  print_fact("verdict", fmt::format("{}: {}", verdict_name(found.verdict), found.reason));
  if (!found.header) return;
  print_match_header(*found.header);
  if (!found.result) {
    print_identities(found.header->players);
    return;
  }
  print_fact("result", fmt::format("{} ticks, final hash {}", found.result->ticks.index,
                                   found.result->final_hash.hex()));
  print_identities(found.players);
  print_run_figures(found);
  print_hit_list(found);
  if (!found.flags.empty()) fmt::print("\n");
  for (const ReviewFlag& flag : found.flags) fmt::print("{}\n", review_flag_text(found, flag));
}

// What is no file may be a match's id, or a run's as `flagged` prints it. The data folder then says
// whom to trust, too.
Status find_recorded_match(InspectOptions& options) {
  const std::string id = options.file.substr(0, options.file.find(':'));
  std::error_code ignored;
  if (std::filesystem::exists(options.file, ignored) || id.size() < 8 ||
      id.find_first_not_of("0123456789abcdef") != std::string::npos)
    return Ok{};

  CheckerOptions& checker = options.checker;
  if (checker.data.empty()) checker.data = usual_data_dir();
  Result<Store> store = Store::open(checker.data, Store::IfMissing::refuse);
  const Result<MatchId> match =
      store ? resolve_match(*store, id, Audience::moderators) : store.error();
  if (!match) return match.error();
  const auto file = replay_file(*store, *match, Audience::moderators);
  if (!file) return file.error();
  if (!*file) return Error{fmt::format("the replay of match {} is no longer kept", match->hex())};
  options.file = (*file)->string();
  if (!checker.trust.empty()) return Ok{};
  const Result<std::vector<PublicKey>> trusted = trusted_keys(*store);
  if (!trusted) return trusted.error();
  for (const PublicKey& key : *trusted) checker.trust.push_back(key.hex());
  return Ok{};
}

ExitStatus run_inspect(InspectOptions options) {
  if (const Status found = find_recorded_match(options); !found) return report(found.error());
  const Result<ReplayChecker> checker = ReplayChecker::open(options.checker);
  if (!checker) return report(checker.error());
  Result<Verification> found = checker->verify(options.file, {.hits = true});
  if (!found) return report(found.error());
  CopyFinder copies;
  found->flag_copies(copies, "this match");
  if (options.json) {
    fmt::print("{}\n", inspection_json(*found, options.file));
  } else {
    print_inspection(*found);
  }
  if (found->hits.size() == kMaxListedHits) {
    fmt::print(stderr, "warning: only the first {} hits are listed\n", kMaxListedHits);
  }
  return checker->status_of(*found);
}

void describe_inspect(Command command) {
  const auto options = std::make_shared<InspectOptions>();
  command.option("replay", "FILE", options->file,
                 "A replay, or the id of a match or run in the data folder");
  options->checker.describe_level_flags(command);
  options->checker.describe_trust_flag(command);
  command.flag("--json", options->json, "Print JSON");
  command.examples({"tuttictl inspect data/replays/run.tuttireplay --trust KEY",
                    "tuttictl inspect 3fa91c07d2e4:0 --data /var/lib/tutti",
                    "tuttictl inspect run.tuttireplay --level my-level/ --json"});
  command.action([options] { return run_inspect(*options); });
}

const Subcommand kInspectCommand{"inspect", "Shows a replay's header, players, hits and flags.",
                                 describe_inspect};

}  // namespace
}  // namespace tutti
