#pragma once

#include <filesystem>
#include <string>

#include <fcntl.h>
#include <unistd.h>

#include "protocol/link/admin_call.hpp"

namespace tutti {

// A socket's path must fit 107 bytes, and a data folder's need not. This gives it a short one, for
// as long as it lives, through a descriptor of the folder.
class AdminAddress {
 public:
  explicit AdminAddress(const std::filesystem::path& data_dir)
      : path_((data_dir / kAdminSocketName).string()) {
    constexpr std::size_t kMaxSocketPath = 107;
    if (path_.size() <= kMaxSocketPath) return;
    folder_ = ::open(data_dir.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    path_ = "/proc/self/fd/" + std::to_string(folder_) + "/" + std::string{kAdminSocketName};
  }
  AdminAddress(const AdminAddress&) = delete;
  AdminAddress& operator=(const AdminAddress&) = delete;
  ~AdminAddress() {
    if (folder_ >= 0) ::close(folder_);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  int folder_ = -1;
};

}  // namespace tutti
