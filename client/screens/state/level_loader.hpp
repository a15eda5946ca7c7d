#pragma once

#include <deque>
#include <future>

#include "protocol/session/ready_level.hpp"

namespace tutti {

// Loads levels on another thread, one at a time, and keeps the latest few.
class LevelLoader {
 public:
  static constexpr std::size_t kMaxKept = 6;

  // `source` is a path or a built-in level's name. Null until it is loaded: ask again in each
  // frame. The pointer holds until the next call.
  [[nodiscard]] const Result<ReadyLevel>* fetch(const std::string& source);
  // So that a file that was edited is read again.
  void forget_files();

 private:
  std::deque<std::pair<std::string, Result<ReadyLevel>>> kept_;  // The oldest first.
  std::string loading_;
  std::future<Result<ReadyLevel>> work_;
};

struct FolderEntry {
  std::filesystem::path path;
  bool is_folder = false;
};

inline constexpr std::size_t kMaxFolderEntries = 10'000;

// By name, without hidden files. Empty if it cannot be read.
[[nodiscard]] std::vector<FolderEntry> list_folder(const std::filesystem::path& folder);

}  // namespace tutti
