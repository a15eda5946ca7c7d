#pragma once

#include <functional>

#include "shared/system/files.hpp"

// Ways to make a file beyond write_file. Each is as atomic as that, and treats modes as it does.
namespace tutti {

// True only if nothing has that name. A broken link is not missing, and neither is a file in a
// folder that cannot be searched.
[[nodiscard]] bool is_missing(const std::filesystem::path& file);

// Gives false, and changes nothing, if the name is taken. Of several processes that try at once,
// exactly one gets true.
Result<bool> create_file(const std::filesystem::path& file, ByteView content,
                         Readers readers = Readers::anyone);

// Writes "NAME.EXT" or, if that is taken, "NAME (2).EXT" and so on. Gives the path that it used.
Result<std::filesystem::path> create_numbered_file(const std::filesystem::path& wanted,
                                                   ByteView content);

// For content that another program writes. `fill` is given an empty file with the same extension,
// which takes the place of `file` if it succeeds.
Status write_file_by(const std::filesystem::path& file,
                     const std::function<Status(const std::filesystem::path& draft)>& fill);

}  // namespace tutti
