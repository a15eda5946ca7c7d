#include <fmt/format.h>

#include "server/ctl/matches/replay_checker.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

struct PackOptions {
  std::string file;
  std::string out;
  CheckerOptions checker;
  bool no_media = false;
};

Result<LoadedLevel> level_to_bundle(const PackOptions& options, const Replay& replay) {
  const Result<ReplayChecker> checker = ReplayChecker::open(options.checker);
  if (!checker) return checker.error();
  Result<LoadedLevel> own = checker->load_level_for(options.file, replay.header.level);
  // A server's archive has no song, and a bundle may.
  if (replay.packed_level.empty() || (own && !own->media->empty())) return own;
  Result<LoadedLevel> bundled = bundled_level(replay);
  return bundled || !own ? bundled : own;
}

Status write_bundle(const PackOptions& options) {
  const Result<Bytes> file = read_file(options.file, kMaxReplayBytes);
  if (!file) return file.error();
  const Result<Replay> replay = read_replay(*file);
  if (!replay) return Error{printable(options.file) + ": " + replay.error().message};
  const Result<LoadedLevel> loaded = level_to_bundle(options, *replay);
  if (!loaded) return loaded.error();

  const MediaFiles none;
  const Result<Bytes> bundle =
      bundle_replay(*file, pack_level(*loaded->level, options.no_media ? none : *loaded->media));
  if (!bundle) return bundle.error();
  // By default not beside the replay, where a server would take it for one of its own.
  const std::string out =
      options.out.empty()
          ? fmt::format("{}.packed{}", std::filesystem::path{options.file}.stem().string(),
                        kReplayExtension)
          : options.out;
  if (Status written = write_file(out, *bundle); !written) return written;
  fmt::print("{}: the replay and its level '{}', {}\n", printable(out),
             printable(replay->header.level_title), byte_size(bundle->size()));
  return Ok{};
}

void describe_pack(Command command) {
  const auto options = std::make_shared<PackOptions>();
  command.option("replay", "FILE", options->file, "A replay");
  command.option("--out", "FILE", options->out,
                 "The bundle. Default: NAME.packed.tuttireplay in the current folder");
  options->checker.describe_level_flags(command);
  command.flag("--no-media", options->no_media, "Leave out the song and images; it still verifies");
  command.examples({"tuttictl pack data/replays/run.tuttireplay --out evidence.tuttireplay",
                    "tuttictl pack run.tuttireplay --level my-level/ --no-media"});
  command.action([options] {
    const Status written = write_bundle(*options);
    return written ? ExitStatus::fine : report(written.error());
  });
}

const Subcommand kPackCommand{"pack", "Bundles a replay with its level, as one file.",
                              describe_pack};

}  // namespace
}  // namespace tutti
