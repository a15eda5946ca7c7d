#include "server/host/level_library.hpp"

#include <fmt/format.h>

#include "shared/builtin/builtin.hpp"
#include "shared/level_io/load.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

std::string offered_name(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = (fs::absolute(path, ignored) / "").lexically_normal().parent_path();
  if (fs::is_directory(path, ignored)) return whole.filename().string();
  const fs::path stem = whole.stem();
  return (stem.extension() == ".tar" ? stem.stem() : stem).string();
}

Result<std::vector<fs::path>> level_paths_in(const fs::path& folder) {
  std::error_code fault;
  if (fs::is_regular_file(folder, fault)) return std::vector{folder};
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder, fault}) {
    if (entry.path().stem() == "level" && entry.is_regular_file(fault)) return std::vector{folder};
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    const bool is_a_note = entry.path().extension() == ".md" || entry.path().extension() == ".txt";
    if (!is_hidden && !is_a_note) paths.push_back(entry.path());
  }
  if (fault && paths.empty()) {
    return Error{fmt::format("cannot read levels from {}: {}", folder.string(), fault.message()),
                 ErrorKind::unreadable};
  }
  std::ranges::sort(paths);
  return paths;
}

// Null if it is broken.
std::shared_ptr<const OfferedLevel> offer_path(const fs::path& path,
                                               std::vector<std::string>& warnings) {
  Diagnostics found;
  const Result<LoadedLevel> loaded = load_level(path, found);
  if (!loaded) {
    warnings.push_back(fmt::format("skipping {}: {}", path.string(), loaded.error().message));
    return nullptr;
  }
  constexpr std::size_t kMaxShown = 5;
  for (std::size_t i = 0; i < std::min(found.warnings.size(), kMaxShown); ++i) {
    warnings.push_back(fmt::format("{}: {}", path.string(), found.warnings[i].message));
  }
  if (found.warnings.size() > kMaxShown) {
    warnings.push_back(fmt::format("{}: {} more warnings, which `tuttictl check` lists",
                                   path.string(),
                                   found.warnings.size() - kMaxShown + found.left_out));
  }
  return offer_level(offered_name(path), *loaded);
}

}  // namespace

// Packing a song takes a while, and these never change.
const OfferedLevels& offered_builtins() {
  static const auto levels = [] {
    OfferedLevels offered;
    for (const std::string& name : builtin_level_names()) {
      offered.push_back(offer_level(name, *builtin_level(name)));
    }
    return offered;
  }();
  return levels;
}

Status add_levels_in(const std::vector<fs::path>& folders, OfferedLevels& levels,
                     std::vector<std::string>& warnings) {
  for (const fs::path& folder : folders) {
    const Result<std::vector<fs::path>> paths = level_paths_in(folder);
    if (!paths) return paths.error();
    for (const fs::path& path : *paths) {
      const std::shared_ptr<const OfferedLevel> level = offer_path(path, warnings);
      if (!level) continue;
      const auto has_its_name = [&](const auto& other) {
        return other->summary.name == level->summary.name;
      };
      if (std::erase_if(levels, has_its_name) > 0) {
        warnings.push_back(
            fmt::format("{} replaces an earlier level '{}'", path.string(), level->summary.name));
      }
      levels.push_back(level);
    }
  }
  return Ok{};
}

}  // namespace tutti
