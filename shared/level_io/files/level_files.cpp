#include "shared/level_io/level_files.hpp"

#include <algorithm>
#include <cstdlib>

#include "shared/core/names.hpp"
#include "shared/core/text.hpp"
#include "shared/level/validate.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/system/files.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

// In order of preference.
constexpr std::array kLevelFileNames{"level.json", "level.vgd", "level.lsb"};
constexpr std::string_view kBulletHeroBinaryName = "level.blob";
constexpr std::array kLevelExtensions{".json", ".vgd", ".lsb", ".vgp", ".lsp"};

// Among names that differ only in case the first in order wins, however the folder lists them.
std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code fault;
  if (fs::exists(fs::symlink_status(folder / name, fault))) return name;
  const std::string wanted = folded(name.string());
  std::optional<fs::path> best;
  for (fs::directory_iterator entry{folder, fault}; entry != fs::directory_iterator{};
       entry.increment(fault)) {
    const fs::path stored = entry->path().filename();
    if (folded(stored.string()) == wanted && (!best || stored < *best)) best = stored;
  }
  return best;
}

}  // namespace

std::optional<std::string> LevelFolder::find(const std::string& name) const {
  if (!stays_inside_folder(name)) return std::nullopt;
  fs::path stored;
  for (const fs::path& step : fs::path{name}) {
    const std::optional<fs::path> entry = entry_in_any_case(folder_ / stored, step);
    if (!entry) return std::nullopt;
    stored /= *entry;
  }
  return stored.generic_string();
}

Result<Bytes> LevelFolder::read(const std::string& name, std::size_t max_bytes) const {
  const fs::path folder = real_path(folder_);
  const fs::path file = real_path(folder_ / name);
  std::error_code fault;
  std::ignore = fs::status(file, fault);
  if (fault) {
    return Error{"cannot read " + in_quotes(name) + ": " + fault.message(), ErrorKind::unreadable};
  }
  if (std::ranges::mismatch(folder, file).in1 != folder.end()) {
    return Error{in_quotes(name) + " is a link that leads outside the level's folder"};
  }
  return read_file(file, max_bytes);
}

std::vector<std::string> LevelFolder::top_names() const {
  std::vector<std::string> names;
  std::error_code fault;
  for (fs::directory_iterator entry{folder_, fault}; entry != fs::directory_iterator{};
       entry.increment(fault)) {
    if (!entry->is_directory(fault)) names.push_back(entry->path().filename().string());
  }
  return names;
}

bool is_folders_level(const fs::path& file) {
  return std::ranges::count(kLevelFileNames, in_lower_case(file.filename().string())) > 0;
}

std::optional<std::string> level_file_among(std::vector<std::string> names) {
  std::ranges::sort(names, std::greater{});  // Lower case first.
  for (const char* const wanted : kLevelFileNames) {
    const auto found = std::ranges::find(names, wanted, in_lower_case);
    if (found != names.end()) return *found;
  }
  // It cannot be opened, but the attempt says why.
  const auto blob = std::ranges::find(names, kBulletHeroBinaryName, in_lower_case);
  std::optional<std::string> last_resort;
  if (blob != names.end()) last_resort = *blob;
  std::erase_if(names, [](const std::string& name) {
    const fs::path lower = in_lower_case(name);
    return name.starts_with('.') || lower.stem() == "metadata" ||
           std::ranges::count(kLevelExtensions, lower.extension().string()) == 0;
  });
  if (names.size() != 1) return last_resort;
  return names[0];
}

std::string folded(const std::string& name) {
  return is_utf8(name) ? case_folded(name) : in_lower_case(name);
}

std::string in_lower_case(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return text;
}

}  // namespace tutti
