#pragma once

#include <filesystem>

#include "shared/core/result.hpp"

namespace tutti {

// The file's one line, without the space around it. An empty file is refused, since it would open
// the server to all. No Error shows any of the content.
Result<std::string> read_password_file(const std::filesystem::path& file);

}  // namespace tutti
