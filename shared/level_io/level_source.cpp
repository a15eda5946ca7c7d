#include "shared/level_io/level_source.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "shared/builtin/builtin.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/images.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/packed/packed.hpp"

namespace tutti {
namespace {

// A path that cannot even be looked at counts too, so that the loader says why.
bool may_be_a_path(const std::string& text) {
  std::error_code fault;
  return std::filesystem::exists(text, fault) || fault;
}

}  // namespace

bool names_builtin_level(const std::string& path_or_name) {
  return !may_be_a_path(path_or_name) &&
         std::ranges::count(builtin_level_names(), path_or_name) > 0;
}

Result<LoadedLevel> open_level(const std::string& path_or_name, Diagnostics& found,
                               const OnProgress& on_progress) {
  if (names_builtin_level(path_or_name)) return *builtin_level(path_or_name);
  if (may_be_a_path(path_or_name)) return load_level(path_or_name, found, on_progress);
  const Error missing{
      fmt::format("cannot read '{}': no such file, folder or built-in level (built in: {})",
                  printable(path_or_name), fmt::join(builtin_level_names(), ", ")),
      ErrorKind::unreadable};
  found.error({.message = missing.message});
  return missing;
}

Result<LoadedLevel> open_level(const std::string& path_or_name) {
  Diagnostics unused;
  return open_level(path_or_name, unused);
}

Result<LoadedLevel> find_level(const LevelId& id, const LevelSearch& search) {
  if (std::optional<LoadedLevel> builtin = builtin_level(id)) return *std::move(builtin);

  std::optional<LoadedLevel> best;
  Error fault{"no copy of it was found", ErrorKind::unreadable};
  const auto is_settled = [&] { return best && (!search.wants_media || has_all_media(*best)); };
  const auto consider = [&](Result<LoadedLevel> copy) {
    const Status sound = copy ? check_image_sizes(*copy) : copy.error();
    if (!sound) {
      if (sound.error().kind != ErrorKind::unreadable) fault = sound.error();
    } else if (!best || copy->media->size() > best->media->size()) {
      best = *std::move(copy);
    }
  };
  if (search.given && search.given->id == id) consider(*search.given);
  if (!is_settled() && !search.bundled.empty()) {
    consider(unpack_bundled_level(search.bundled, id, kMaxLevelWithMediaBytes));
  }
  for (const std::filesystem::path& folder : search.folders) {
    if (!is_settled() && !folder.empty()) consider(read_packed_level(folder, id));
  }
  if (best) return *std::move(best);
  return fault;
}

std::optional<LoadedLevel> LevelFolders::find(const LevelId& id) {
  // A damaged file counts as missing, and the download replaces it.
  Result<LoadedLevel> found =
      find_level(id, {.folders = {downloads_, played_}, .wants_media = true});
  return found ? std::optional{*std::move(found)} : std::nullopt;
}

Status LevelFolders::keep(const LoadedLevel& level, ByteView packed) {
  if (Status safe = check_image_sizes(level); !safe) return safe;
  // A folder that cannot be written only means another download next time.
  if (!downloads_.empty() && keep_packed_level(downloads_, level, packed)) trim_downloads();
  return Ok{};
}

void LevelFolders::trim_downloads() const {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  for (const fs::directory_entry& entry : fs::directory_iterator{downloads_, ignored}) {
    const std::optional<LevelId> id = LevelId::parse(entry.path().stem().string());
    const bool is_ours = id && entry.path() == packed_level_path(downloads_, *id);
    if (is_ours && entry.is_regular_file(ignored)) {
      files.emplace_back(entry.last_write_time(ignored), entry.path());
    }
  }
  std::ranges::sort(files, std::greater{});
  std::uintmax_t kept = 0;
  for (const auto& [time, file] : files) {
    kept += fs::file_size(file, ignored);
    if (kept > kMaxDownloadBytes) fs::remove(file, ignored);
  }
}

}  // namespace tutti
