#include "shared/level_io/level_argument.hpp"

#include <fmt/format.h>

#include "shared/level_io/level_source.hpp"
#include "shared/system/progress_bar.hpp"

namespace tutti {

Result<LoadedLevel> open_level_argument(const std::string& path_or_name, Diagnostics& found) {
  ProgressBar bar{"loading"};
  return open_level(path_or_name, found, [&](double share) { bar.show(share); });
}

Result<LoadedLevel> open_level_argument(const std::string& path_or_name) {
  Diagnostics found;
  Result<LoadedLevel> loaded = open_level_argument(path_or_name, found);
  print_diagnostics(found.warnings, "warning");
  return loaded;
}

void print_diagnostics(const std::vector<Diagnostic>& list, std::string_view severity) {
  for (const Diagnostic& entry : list) {
    const std::string place = place_of(entry);
    fmt::print(stderr, "{}{}{}: {}{}{}\n", place, place.empty() ? "" : ": ", severity, entry.path,
               entry.path.empty() ? "" : ": ", entry.message);
  }
}

}  // namespace tutti
