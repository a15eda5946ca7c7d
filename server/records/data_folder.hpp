#pragma once

#include <filesystem>

#include "shared/core/result.hpp"
#include "shared/system/folder_lock.hpp"

namespace tutti {

// Whether a server could read and write its files there, and has room for decisions. It changes
// nothing.
Status check_data_folder(const std::filesystem::path& data_dir);

// Keeps other servers out of a data folder. The system lets go of it however the process ends.
// Makes the folder if it is missing.
Result<FolderLock> lock_data_folder(const std::filesystem::path& data_dir);

}  // namespace tutti
