#pragma once

#include <deque>
#include <filesystem>
#include <future>
#include <variant>

#include "protocol/session/ready_level.hpp"

namespace tutti {

struct BuiltinName {
  std::string name;

  friend bool operator==(const BuiltinName&, const BuiltinName&) = default;
};

// A level that came from a server, and lies packed in that folder.
struct DownloadedLevel {
  std::filesystem::path folder;
  LevelId id;

  friend bool operator==(const DownloadedLevel&, const DownloadedLevel&) = default;
};

// Loads levels on another thread, one at a time, and keeps the latest few.
class LevelLoader {
 public:
  static constexpr std::size_t kMaxKept = 6;

  using Source = std::variant<BuiltinName, std::filesystem::path, DownloadedLevel>;

  // Null until it is loaded: ask again in each frame. The pointer holds until the next call.
  [[nodiscard]] const Result<ReadyLevel>* fetch(const Source& source);
  // So that a file that was edited is read again.
  void forget_files();

 private:
  std::deque<std::pair<Source, Result<ReadyLevel>>> kept_;  // The oldest first.
  Source loading_;
  std::future<Result<ReadyLevel>> work_;
};

}  // namespace tutti
