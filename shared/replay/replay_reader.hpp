#pragma once

#include "shared/replay/detail/chunks.hpp"
#include "shared/replay/log_record.hpp"
#include "shared/replay/match_result.hpp"

namespace tutti {

inline constexpr std::size_t kMaxReplayBytes = std::size_t{256} << 20;

// What a well-formed file claims. Only verify_replay tells whether it is true.
struct Replay {
  MatchHeader header;
  Bytes packed_log;  // For a LogReader.
  Tick ticks;        // Those that the log seals.
  std::optional<MatchResult> result;
  std::optional<ReplaySignature> signature;
  bool is_complete = false;  // False if the file was cut short.
  Bytes packed_level;        // Only a bundle has one, which bundled_level unpacks.
};

// Views into a file.
struct ReplayParts {
  ByteView replay;  // The file itself, unless it is a bundle.
  ByteView packed_level;
  std::vector<Chunk> chunks;  // These point into `replay`. The first is its header.
};

Result<ReplayParts> split_replay(ByteView file);

// The header of a replay or a bundle. A replay may be unfinished or damaged further on.
Result<MatchHeader> read_replay_header(ByteView file);

// Checks every checksum and reads the whole log, so that a Playback will refuse none of its
// records.
Result<Replay> read_replay(ByteView file);

// Unpacks a log piece by piece, in little memory.
class LogReader {
 public:
  // `packed_log` must outlive the reader.
  explicit LogReader(ByteView packed_log);
  LogReader(LogReader&&) noexcept;
  LogReader& operator=(LogReader&&) noexcept;
  ~LogReader();

  // Nothing once the log is used up.
  Result<std::optional<LogRecord>> next();
  // Whether it was used up at its proper end, with no part of a record left over.
  [[nodiscard]] bool ended_cleanly() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
