#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/level/instances.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/traps.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/level_io/song.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/sim/lethal_checkpoints.hpp"
#include "shared/system/files.hpp"
#include "shared/timeline/level_cost.hpp"

namespace tutti {
namespace {

struct CheckOptions {
  std::string level;
  bool json = false;
};

nlohmann::ordered_json diagnostics_as_json(const std::vector<Diagnostic>& list) {
  auto entries = nlohmann::ordered_json::array();
  for (const Diagnostic& diagnostic : list) {
    nlohmann::ordered_json entry{{"message", diagnostic.message}};
    if (!diagnostic.path.empty()) entry["path"] = diagnostic.path;
    if (diagnostic.line > 0) entry["line"] = diagnostic.line;
    if (!diagnostic.file.empty()) entry["file"] = diagnostic.file;
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::size_t expanded_size(const Level& level) { return *count_instances(level); }

void print_check_as_json(const Result<LoadedLevel>& loaded, const LevelCost& cost,
                         const Diagnostics& found) {
  nlohmann::ordered_json result{{"ok", false}, {"id", nullptr}, {"objects", 0}, {"seconds", 0}};
  if (loaded) {
    const Level& level = *loaded->level;
    result["ok"] = true;
    result["id"] = loaded->id.hex();
    result["objects"] = expanded_size(level);
    result["seconds"] = to_seconds(level.length, level.fps);
    result["tick_cost_us"] = cost.usual;
  }
  result["errors"] = diagnostics_as_json(found.errors);
  result["warnings"] = diagnostics_as_json(found.warnings);
  if (found.left_out > 0) result["left_out"] = found.left_out;
  fmt::print("{}\n", result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void print_check(const Result<LoadedLevel>& loaded, const LevelCost& cost,
                 const Diagnostics& found) {
  print_diagnostics(found.warnings, "warning");
  print_diagnostics(found.errors, "error");
  if (found.left_out > 0) fmt::print(stderr, "and {} more, not shown\n", found.left_out);
  const std::string warnings = count_of(found.warnings.size(), "warning");
  if (!loaded) {
    fmt::print("refused: {}, {}\n", count_of(found.errors.size(), "error"), warnings);
    return;
  }
  const Level& level = *loaded->level;
  fmt::print("ok: {}: {}, {:g} s, {}\nid: {}\ncost: {} µs a tick for each player\n",
             printable(loaded->title), count_of(expanded_size(level), "object"),
             to_seconds(level.length, level.fps), warnings, loaded->id.hex(), cost.usual);
}

std::filesystem::path json_file_of(const std::filesystem::path& level) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(level, ignored)) return level;
  const std::optional<std::string> name = LevelFolder{level}.find("level.json");
  return name ? level / *name : level;
}

// The model knows no lines, so the file is parsed again. Only our own format has the model's paths.
void warn_of_traps(const std::shared_ptr<const BakedLevel>& baked, const std::string& path,
                   Diagnostics& found) {
  std::vector<Diagnostic> traps = find_traps(baked->level());
  std::ranges::move(find_lethal_checkpoints(baked), std::back_inserter(traps));
  if (traps.empty()) return;
  const std::filesystem::path file = json_file_of(path);
  const Result<Bytes> content = read_file(file, kMaxLevelFileBytes);
  Diagnostics reported;
  const auto document = content ? JsonDocument::parse(text_of(*content), reported) : std::nullopt;
  for (Diagnostic& trap : traps) {
    trap.file = printable(file.string());
    if (document && document->root()["tutti"]) {
      const JsonValue place = locate_in_level_json(document->root(), trap.path);
      trap.line = place.line();
      trap.path = place.path();
    }
  }
  std::ranges::stable_sort(traps, {}, &Diagnostic::line);
  for (Diagnostic& trap : traps) found.warn(std::move(trap));
}

void warn_of_cost(const LevelCost& cost, Diagnostics& found) {
  if (cost.usual <= kDefaultTickBudget) return;
  found.warn(
      {.message = fmt::format(
           "it costs {} µs a tick for each player, and by default a server "
           "refuses an upload over {}: spread its hazards out, or give them simpler colliders",
           cost.usual, kDefaultTickBudget)});
}

ExitStatus run_check(const CheckOptions& options) {
  Diagnostics found;
  const Result<LoadedLevel> loaded = open_level_argument(options.level, found);
  LevelCost cost;
  if (loaded) {
    const auto baked = std::make_shared<const BakedLevel>(loaded->level);
    cost = cost_of(*baked);
    warn_of_cost(cost, found);
    warn_of_traps(baked, options.level, found);
    check_song_throughout(*loaded->level, *loaded->media, found);
  }
  const bool is_unreadable = !loaded && loaded.error().kind == ErrorKind::unreadable;
  if (options.json) print_check_as_json(loaded, cost, found);
  if (is_unreadable) return report(loaded.error());
  if (!options.json) print_check(loaded, cost, found);
  return loaded ? ExitStatus::fine : ExitStatus::failed;
}

void describe_check(Command command) {
  const auto options = std::make_shared<CheckOptions>();
  command.option("level", "LEVEL", options->level, "A level's file or folder, or a built-in name");
  command.flag("--json", options->json, "Print the result as JSON");
  command.examples({"tuttictl check my-level/", "tuttictl check my-level.json --json"});
  command.action([options] { return run_check(*options); });
}

const Subcommand kCheckCommand{
    "check", "Reports a level's faults and likely mistakes, its id and its cost.", describe_check};

}  // namespace
}  // namespace tutti
