#pragma once

#include <cstdint>
#include <filesystem>

namespace tutti {

// Held by one thread or process at a time, and freed when a process dies.
class FolderLock {
 public:
  enum class IfTaken : std::uint8_t { wait, give_up };

  FolderLock(const std::filesystem::path& folder, IfTaken if_taken);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  [[nodiscard]] bool is_held() const { return is_held_; }

 private:
  int descriptor_;
  bool is_held_ = false;
};

}  // namespace tutti
