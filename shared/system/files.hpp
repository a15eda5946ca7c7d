#pragma once

#include <filesystem>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

// All that Tutti asks of the operating system, apart from sockets: files, locks, the user's
// folders, other programs and the terminal. The headers are the same everywhere, and the build
// chooses windows/, or posix/ and linux/, by platform. This one reads and writes whole files.
namespace tutti {

enum class Readers { anyone, owner_only };

// Refuses what is not a regular file, and a file over `max_bytes` before reading any of it.
Result<Bytes> read_file(const std::filesystem::path& file, std::size_t max_bytes);

// Makes missing folders. After a crash the file holds all of the old content or all of the new.
Status write_file(const std::filesystem::path& file, ByteView content,
                  Readers readers = Readers::anyone);

enum class Durability { buffered, on_disk };

// Makes the file if it is missing.
Status append_to_file(const std::filesystem::path& file, ByteView content, Durability durability);

}  // namespace tutti
