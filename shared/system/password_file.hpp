#pragma once

#include <filesystem>

#include "shared/core/result.hpp"

namespace tutti {

// Gives the one line of a file or a pipe, without the space around it. An empty file is refused,
// since it would open a server to all. No Error shows any of the content.
Result<std::string> read_password_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace tutti
