#pragma once

#include <filesystem>

#include "shared/core/result.hpp"

namespace tutti {

// Whether a server could read and write its files there, and has room for decisions. It changes
// nothing.
Status check_data_folder(const std::filesystem::path& data_dir);

// Keeps other servers out of a data folder. The system lets go of it however the process ends.
class DataFolderLock {
 public:
  // Makes the folder if it is missing.
  static Result<DataFolderLock> take(const std::filesystem::path& data_dir);

  DataFolderLock(DataFolderLock&& other) noexcept : folder_(std::exchange(other.folder_, -1)) {}
  DataFolderLock& operator=(DataFolderLock&&) = delete;
  ~DataFolderLock();

 private:
  explicit DataFolderLock(int folder) : folder_(folder) {}

  int folder_;
};

}  // namespace tutti
