#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "shared/replay/header.hpp"

namespace tutti {

using ReceiptTime = std::chrono::sys_time<std::chrono::microseconds>;

// The name for a replay that another server has published. It holds the time of arrival, which
// orders the boards, so that a database can be rebuilt from the files.
[[nodiscard]] std::string received_replay_name(ReceiptTime when, const MatchId& match,
                                               const PublicKey& witness);
// Nothing for any other name.
[[nodiscard]] std::optional<ReceiptTime> receipt_time_in(std::string_view file_name);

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
