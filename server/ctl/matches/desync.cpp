#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "server/ctl/matches/level_shelf.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/replay/desync_report.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

struct DesyncFlags {
  std::string report;
  std::string level;
  std::string data;
  bool json = false;
};

void print_diagnosis_json(const DesyncReport& report, const Diagnosis& diagnosis) {
  const Mismatch& mismatch = report.mismatch;
  nlohmann::ordered_json out{{"first_bad_tick", mismatch.tick.index},
                             {"differs", mismatch.scene_differs() ? "scene" : "avatar"},
                             {"client_version", report.program_version},
                             {"this_build_agrees_with_server", diagnosis.here == mismatch.stored},
                             {"difference", nullptr}};
  if (const std::optional<Difference>& found = diagnosis.difference) {
    out["difference"] = {{"subject", found->subject},
                         {"track", found->track},
                         {"client", found->theirs},
                         {"here", found->ours}};
  }
  fmt::print("{}\n", out.dump());
}

void print_diagnosis(const DesyncReport& report, const Diagnosis& diagnosis) {
  const Mismatch& mismatch = report.mismatch;
  fmt::print("A client of version {} left the server's hashes at tick {} of '{}': {} differs.\n",
             report.program_version, mismatch.tick.index, printable(report.header.level_title),
             mismatch.scene_differs() ? "the scene" : "an avatar");
  if (diagnosis.here == mismatch.stored) {
    fmt::print("This build agrees with the server.\n");
  } else if (diagnosis.here == mismatch.computed) {
    fmt::print("This build agrees with the client: compare on the server's machine instead.\n");
  } else {
    fmt::print("This build agrees with neither.\n");
  }
  if (const std::optional<Difference>& found = diagnosis.difference) {
    fmt::print("First difference: {}, track {}\n  client: {}\n  here:   {}\n", found->subject,
               found->track, fmt::join(found->theirs, " "), fmt::join(found->ours, " "));
  } else if (diagnosis.here != mismatch.computed) {
    fmt::print("No value differs on that tick, so one did within the second before it.\n");
  }
}

Result<std::shared_ptr<const BakedLevel>> healthy_level(const DesyncFlags& flags,
                                                        const LevelId& id) {
  std::optional<LoadedLevel> given;
  if (!flags.level.empty()) {
    Result<LoadedLevel> loaded = open_level_argument(flags.level);
    if (!loaded) return loaded.error();
    given = *std::move(loaded);
  }
  std::vector<std::filesystem::path> data_dirs;
  if (!flags.data.empty()) data_dirs.emplace_back(flags.data);
  return LevelShelf{std::move(given)}.find(id, data_dirs);
}

ExitStatus run_desync(const DesyncFlags& flags) {
  const Result<Bytes> file = read_file(flags.report, kMaxDesyncReportBytes);
  if (!file) return report(file.error());
  const Result<DesyncReport> read = read_desync_report(*file);
  if (!read) return report({fmt::format("{}: {}", printable(flags.report), read.error().message)});
  const Result<std::shared_ptr<const BakedLevel>> baked = healthy_level(flags, read->header.level);
  if (!baked) return report(baked.error());
  const Result<Diagnosis> diagnosis = diagnose(*read, *baked);
  if (!diagnosis) return report(diagnosis.error());
  (flags.json ? print_diagnosis_json : print_diagnosis)(*read, *diagnosis);
  return ExitStatus::fine;
}

void describe_desync(Command command) {
  const auto flags = std::make_shared<DesyncFlags>();
  command.option("report", "FILE", flags->report, "A client's .tuttidesync file");
  command.option("--level", "LEVEL", flags->level,
                 "The level that was played, if it is not built in");
  command.option("--data", "DIR", flags->data, "Or the data folder of the server that played it");
  command.flag("--json", flags->json, "Print the result as JSON");
  command.examples({"tuttictl desync report.tuttidesync --data tutti-data/"});
  command.action([flags] { return run_desync(*flags); });
}

const Subcommand kDesyncCommand{
    "desync", "Shows where a client's match first differs from this build's.", describe_desync};

}  // namespace
}  // namespace tutti
