#pragma once

#include <chrono>
#include <filesystem>

#include "shared/core/result.hpp"

// A client of DATA/admin.sock sends one line of JSON, {"command": NAME, ARGUMENT: TEXT, ...}, and
// reads until the server closes: {"result": {...}} or {"error": TEXT}.
namespace tutti {

inline constexpr std::string_view kAdminSocketName = "admin.sock";
inline constexpr std::size_t kMaxAdminRequestBytes = std::size_t{16} << 10;

// Sends one line to the server that runs on `data_dir`, and gives all that it answers. A `patience`
// of 0 waits for good.
Result<std::string> call_server(const std::filesystem::path& data_dir, std::string_view line,
                                std::chrono::seconds patience);

}  // namespace tutti
