#pragma once

#include "shared/replay/playback.hpp"
#include "shared/review/readings.hpp"

namespace tutti {

inline constexpr std::string_view kDesyncReportExtension = ".tuttidesync";
inline constexpr std::size_t kMaxDesyncReportBytes = std::size_t{1} << 30;

struct DesyncReport {
  std::string program_version;
  MatchHeader header;
  Bytes log;  // As the server sent it, at least as far as the mismatch.
  Mismatch mismatch;
  std::vector<Reading> readings;
};

// `playback` must have stopped on the tick of its first mismatch.
[[nodiscard]] Bytes write_desync_report(const MatchHeader& header, ByteView log,
                                        Playback& playback);
Result<DesyncReport> read_desync_report(ByteView file);

struct Diagnosis {
  Hashes here;  // What this build computes for the report's tick.
  std::optional<Difference> difference;
};

// Plays the report's log on `baked`, and compares what the client saw with what this build sees.
Result<Diagnosis> diagnose(const DesyncReport& report, std::shared_ptr<const BakedLevel> baked);

}  // namespace tutti
