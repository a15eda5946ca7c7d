#include "client/screens/state/clip_export.hpp"

#include <fmt/format.h>

#include "client/profile/history.hpp"
#include "shared/core/text.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/system/child_process.hpp"
#include "shared/system/environment.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {
namespace {

std::vector<std::string> render_command_for(const Clip& clip, const std::filesystem::path& file) {
  std::vector<std::string> words{
      (program_folder() / "tutti").string(),
      "render",
      std::string{kChildFile},
      "--out",
      file.string(),
      "--time",
      fmt::format("{}", static_cast<double>(clip.from.index) / kTicksPerSecond),
      "--duration",
      fmt::format("{}", static_cast<double>((clip.until - clip.from).value) / kTicksPerSecond)};
  if (clip.run.followed)
    words.insert(words.end(), {"--player", std::to_string(clip.run.followed->index + 1)});
  if (clip.options.calm) words.emplace_back("--calm");
  if (clip.options.show_hitboxes) words.emplace_back("--hitboxes");
  return words;
}

Result<std::filesystem::path> export_clip(const Clip& clip, const std::filesystem::path& folder,
                                          const std::stop_token& stop) {
  constexpr std::size_t kMaxMemory = std::size_t{16} << 30;
  const LoadedLevel& level = clip.run.level.loaded;
  const Result<Bytes> bundle =
      bundle_replay(*clip.run.file, pack_level(*level.level, *level.media));
  if (!bundle) return bundle.error();
  if (const Status made = make_folders(folder); !made) return made.error();
  std::filesystem::path file =
      absolute_path(folder / (dated_file_name(clip.run.replay->header) + ".mp4"));
  const Result<ChildOutcome> run =
      run_child({.command = render_command_for(clip, file),
                 .file = [left = ByteView{*bundle}]() mutable { return std::exchange(left, {}); },
                 .bounds = ChildBounds{ClipExport::kMaxTime, kMaxMemory, stop}});
  if (!run) return run.error();
  if (run->succeeded) return file;
  // A child that is killed leaves its draft behind.
  for (const FolderEntry& entry : list_folder(folder)) {
    std::error_code ignored;
    if (entry.path.filename().string().starts_with(file.stem().string() + ".part-"))
      std::filesystem::remove(entry.path, ignored);
  }
  constexpr std::string_view kMark = "error: ";
  const std::size_t at = run->errors.rfind(kMark);
  return Error{at != std::string::npos
                   ? printable(trimmed(std::string_view{run->errors}.substr(at + kMark.size())))
                   : "it was cut short"};
}

}  // namespace

void ClipExport::start(Clip clip, std::filesystem::path folder) {
  work_ = std::async(std::launch::async, export_clip, std::move(clip), std::move(folder),
                     stop_.get_token());
}

std::optional<std::string> ClipExport::take_outcome() {
  if (!work_.valid() || work_.wait_for(Duration{}) != std::future_status::ready)
    return std::nullopt;
  const Result<std::filesystem::path> file = work_.get();
  return file ? "The clip is saved as " + printable(file->string())
              : "No clip was made: " + file.error().message;
}

}  // namespace tutti
