#pragma once

#include <filesystem>

#include "shared/core/result.hpp"

namespace tutti {

// Reads a path that a person typed where no shell has expanded it. A leading `~`, `~USER` or
// `$HOME` stands for a home folder. Any other leading variable is refused, and so is a path that
// also exists under its literal name.
Result<std::filesystem::path> path_as_typed(std::string_view text);

}  // namespace tutti
