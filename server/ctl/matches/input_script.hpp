#pragma once

#include <filesystem>

#include "shared/bot/bot.hpp"

namespace tutti {

// Reads the file of `simulate --inputs`. It gives the entries in rising order of tick.
Result<std::vector<ScriptEntry>> read_input_script(const std::filesystem::path& file);

}  // namespace tutti
