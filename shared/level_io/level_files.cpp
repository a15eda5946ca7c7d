#include "shared/level_io/level_files.hpp"

#include <algorithm>

#include "shared/core/files.hpp"
#include "shared/level/validate.hpp"
#include "shared/level/validate_report.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

// Of several that differ only in case, the first by name, whatever order the folder lists them in.
std::optional<fs::path> entry_in_any_case(const fs::path& folder, const fs::path& name) {
  std::error_code fault;
  if (fs::exists(fs::symlink_status(folder / name, fault))) return name;
  const std::string wanted = in_lower_case(name.string());
  std::optional<fs::path> best;
  for (fs::directory_iterator entry{folder, fault}; entry != fs::directory_iterator{};
       entry.increment(fault)) {
    const fs::path stored = entry->path().filename();
    if (in_lower_case(stored.string()) == wanted && (!best || stored < *best)) best = stored;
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
  std::error_code fault;
  const fs::path folder = fs::canonical(folder_, fault);
  const fs::path file = fault ? fs::path{} : fs::canonical(folder_ / name, fault);
  if (fault) {
    return Error{"cannot read " + in_quotes(name) + ": " + fault.message(), ErrorKind::unreadable};
  }
  if (std::ranges::mismatch(folder, file).in1 != folder.end()) {
    return Error{in_quotes(name) + " is a link that leads outside the level's folder"};
  }
  return read_file(file, max_bytes);
}

std::string in_lower_case(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return text;
}

}  // namespace tutti
