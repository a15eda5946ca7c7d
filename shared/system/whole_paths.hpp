#pragma once

#include <filesystem>

// The standard library's own take a share on a Windows network for a folder of the current drive.
namespace tutti {

// From the root. It stays as it is if the working folder is gone.
[[nodiscard]] std::filesystem::path absolute_path(const std::filesystem::path& path);

// From the root and behind all links, as far as it exists.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);

}  // namespace tutti
