#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/level_io/losses.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/system/files.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {
namespace {

constexpr const char* kImportedLevelName = "level.json";

struct ImportOptions {
  std::string level;
  std::string out;
  bool force = false;
  bool json = false;
};

using FilesToWrite = std::vector<std::pair<std::filesystem::path, ByteView>>;

// The level's own file comes last, so that an import that is cut short leaves no half of a level.
Result<FilesToWrite> files_of_import(const LoadedLevel& loaded, std::string_view text,
                                     const std::filesystem::path& out) {
  FilesToWrite files;
  for (const auto& [name, digest] : loaded.level->media) {
    const auto content = loaded.media->find(name);
    if (content == loaded.media->end()) {
      return Error{fmt::format("the level came without its file '{}'", printable(name))};
    }
    files.emplace_back(out / name, content->second);
  }
  files.emplace_back(out / kImportedLevelName, bytes_of(text));
  return files;
}

bool holds_the_source(const ImportOptions& options) {
  namespace fs = std::filesystem;
  std::error_code fault;
  const fs::path source = real_path(options.level);
  if (!fs::exists(source, fault)) return false;
  const fs::path folder = fs::is_directory(source, fault) ? source : source.parent_path();
  return fs::equivalent(folder, options.out, fault);
}

// Looks at every file before the first is written. One that is there already may stay.
Status check_nothing_is_replaced(const FilesToWrite& files, const ImportOptions& options) {
  const bool is_source = holds_the_source(options);
  if (options.force && !is_source) return Ok{};
  for (const auto& [path, content] : files) {
    std::error_code ignored;
    if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) continue;
    const Result<Bytes> present = read_file(path, content.size());
    if (present && std::ranges::equal(*present, content)) continue;
    return Error{
        fmt::format("{} exists and differs, so nothing was written: {}", printable(path.string()),
                    is_source ? "the source lies there; choose another --out"
                              : "choose another --out, or add --force to replace it"),
        ErrorKind::usage};
  }
  return Ok{};
}

Status write_import(const LoadedLevel& loaded, const ImportOptions& options) {
  const std::string text = write_level_json(*loaded.level);
  const Result<FilesToWrite> files = files_of_import(loaded, text, options.out);
  if (!files) return files.error();
  if (Status free = check_nothing_is_replaced(*files, options); !free) return free;
  for (const auto& [path, content] : *files) {
    if (Status written = write_file(path, content); !written) return written;
  }
  const Result<LoadedLevel> again = load_level(files->back().first);
  if (!again) return Error{"what was written cannot be read back: " + again.error().message};
  if (again->id != loaded.id) return Error{"what was written reads back as another level"};
  return Ok{};
}

void print_import(const LoadedLevel& loaded, const Diagnostics& found,
                  const ImportOptions& options) {
  const std::string file = (std::filesystem::path{options.out} / kImportedLevelName).string();
  nlohmann::ordered_json result{{"ok", true}, {"id", loaded.id.hex()}, {"file", file}};
  result["media"] = loaded.media->size();
  result["lost"] = result["warnings"] = nlohmann::ordered_json::array();
  std::string lines;
  for (const Diagnostic& warning : found.warnings) {
    if (const std::optional<Loss> loss = loss_in(warning)) {
      result["lost"].push_back({{"kind", loss->kind}, {"count", loss->count}});
      lines += fmt::format("lost: {}\n", warning.message);
    } else {
      result["warnings"].push_back({{"message", warning.message}});
      fmt::print(stderr, "{}: warning: {}\n", place_of(warning), warning.message);
    }
  }
  if (options.json) {
    fmt::print("{}\n", result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  } else {
    fmt::print("wrote {} (media files: {})\nid: {}\n{}", printable(file), loaded.media->size(),
               loaded.id.hex(), lines.empty() ? "nothing was lost\n" : lines);
  }
}

ExitStatus run_import(const ImportOptions& options) {
  if (options.out.empty()) return report({"--out needs a folder's name", ErrorKind::usage});
  Diagnostics found;
  const Result<LoadedLevel> loaded = open_level_argument(options.level, found);
  const Status written = loaded ? write_import(*loaded, options) : loaded.error();
  if (written) {
    print_import(*loaded, found, options);
    return ExitStatus::fine;
  }
  if (options.json) {
    const nlohmann::ordered_json result{{"ok", false}, {"error", written.error().message}};
    fmt::print("{}\n", result.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  return report(written.error());
}

void describe_import(Command command) {
  const auto options = std::make_shared<ImportOptions>();
  command.option("level", "LEVEL", options->level, "A level's file, folder or archive");
  command.option("--out", "DIR", options->out, "The folder for level.json and its media");
  command.require("--out");
  command.flag("--force", options->force, "Replace files in DIR, unless the source lies there");
  command.flag("--json", options->json, "Print the result as JSON");
  command.examples({"tuttictl import afterbeat-level.zip --out my-level/",
                    "tuttictl import bullet-hero-level/ --out my-level/ --json"});
  command.action([options] { return run_import(*options); });
}

const Subcommand kImportCommand{"import", "Writes a level in our format, and lists what was lost.",
                                describe_import};

}  // namespace
}  // namespace tutti
