#pragma once

#include <filesystem>
#include <optional>

#include "shared/replay/header.hpp"

namespace tutti {

// "20260131-235959-MATCH", in UTC, so that the order of names is that of time.
[[nodiscard]] std::string replay_stem(const MatchHeader& header);

// One match's file in DATA/replays, which grows while the match runs. It blocks on the disk.
class StoredReplay {
 public:
  StoredReplay(const std::filesystem::path& data_dir, const MatchHeader& header);

  // After one failure nothing more is written, so the file stays a readable prefix.
  void append(ByteView bytes);
  // Gives the first failure; without one, the whole file will survive a power cut.
  Status finish();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::optional<Error> failure_;
};

}  // namespace tutti
