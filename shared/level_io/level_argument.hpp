#pragma once

#include "shared/level_io/load.hpp"

// Opens the LEVEL of a command line, with a progress bar for a long load.
namespace tutti {

// For commands that report `found` themselves.
Result<LoadedLevel> open_level_argument(const std::string& path_or_name, Diagnostics& found);
// Prints the warnings, so that a misspelt field or what an import lost never goes unsaid.
Result<LoadedLevel> open_level_argument(const std::string& path_or_name);

// On standard error, as a compiler would.
void print_diagnostics(const std::vector<Diagnostic>& list, std::string_view severity);

}  // namespace tutti
