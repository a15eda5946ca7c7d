#pragma once

#include <chrono>
#include <filesystem>

#include "shared/core/result.hpp"

namespace tutti {

// Sends one line to the server that runs on `data_dir`, and gives all that it answers. A `patience`
// of 0 waits for good.
Result<std::string> call_server(const std::filesystem::path& data_dir, std::string_view line,
                                std::chrono::seconds patience);

}  // namespace tutti
