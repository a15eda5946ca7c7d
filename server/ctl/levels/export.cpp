#include <fmt/format.h>

#include "server/ctl/subcommand.hpp"
#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/level_io/level_export.hpp"

namespace tutti {
namespace {

struct ExportOptions {
  std::string level;
  std::string out;
  bool force = false;
};

Status write_export(const ExportOptions& options) {
  namespace fs = std::filesystem;
  if (options.out.empty()) return Error{"--out needs a file's name", ErrorKind::usage};
  std::error_code ignored;
  if (fs::equivalent(options.level, options.out, ignored))
    return Error{"--out names the level itself; choose another", ErrorKind::usage};
  if (!options.force && fs::exists(fs::symlink_status(options.out, ignored))) {
    return Error{fmt::format("{} exists: choose another --out, or add --force to replace it",
                             printable(options.out)),
                 ErrorKind::usage};
  }
  Diagnostics found;
  const Result<LoadedLevel> loaded = open_level_argument(options.level, found);
  if (!loaded) return loaded.error();
  if (Status written = export_level(*loaded, options.out); !written) return written;
  fmt::print("wrote {} ({}, media files: {})\nid: {}\n", printable(options.out),
             byte_size(fs::file_size(options.out, ignored)), loaded->level->media.size(),
             loaded->id.hex());
  return Ok{};
}

void describe_export(Command command) {
  const auto options = std::make_shared<ExportOptions>();
  command.option("level", "LEVEL", options->level, "A level's file or folder, or a built-in name");
  command.option("--out", "FILE", options->out, "The zip to write");
  command.require("--out");
  command.flag("--force", options->force, "Replace FILE if it exists");
  command.examples({"tuttictl export my-level/ --out my-level.zip"});
  command.action([options] {
    const Status written = write_export(*options);
    return written ? ExitStatus::fine : report(written.error());
  });
}

const Subcommand kExportCommand{"export", "Writes a level and its media as one file, to share.",
                                describe_export};

}  // namespace
}  // namespace tutti
