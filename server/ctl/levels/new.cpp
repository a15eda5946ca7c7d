#include <fmt/format.h>

#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr std::string_view kLevelSchemaText{
#include "server/ctl/level.schema.json.inc"
};
constexpr std::string_view kStarterLevelText{
#include "server/ctl/starter_level.json.inc"
};

// A folder with only a song in it is a fine place to start. One with any kind of level is not,
// since a level.json would hide that.
Status require_no_level_in(const std::filesystem::path& folder) {
  std::error_code ignored;  // Writing then says what is wrong.
  for (const auto& entry : std::filesystem::directory_iterator{folder, ignored}) {
    if (!in_lower_case(entry.path().filename().string()).starts_with("level.")) continue;
    return Error{
        fmt::format("{} exists already; nothing was written", printable(entry.path().string()))};
  }
  return Ok{};
}

ExitStatus run_new(const std::filesystem::path& folder) {
  if (folder.empty()) return report({"the folder's name is empty", ErrorKind::usage});
  Status done = require_no_level_in(folder);
  if (done) done = write_file(folder / "level.json", bytes_of(kStarterLevelText));
  if (done) done = write_file(folder / "level.schema.json", bytes_of(kLevelSchemaText));
  if (!done) return report(done.error());
  std::string typed = printable(folder.string());
  if (typed.find(' ') != std::string::npos) typed = '"' + typed + '"';
  fmt::print("wrote {0}\ncheck it: tuttictl check {1}\nplay it:  tutti --play {1}\n",
             printable((folder / "level.json").string()), typed);
  return ExitStatus::fine;
}

void describe_new(Command command) {
  const auto folder = std::make_shared<std::string>();
  command.option("folder", "DIR", *folder,
                 "The folder to make or fill; it must not hold a level yet");
  command.examples({"tuttictl new my-level"});
  command.action([folder] { return run_new(*folder); });
}

void describe_schema(Command command) {
  command.examples({"tuttictl schema > level.schema.json"});
  command.action([] {
    fmt::print("{}", kLevelSchemaText);
    return ExitStatus::fine;
  });
}

const Subcommand kNewCommand{"new", "Writes a starter level to edit.", describe_new};
const Subcommand kSchemaCommand{"schema", "Prints the level format's JSON Schema, for editors.",
                                describe_schema};

}  // namespace
}  // namespace tutti
