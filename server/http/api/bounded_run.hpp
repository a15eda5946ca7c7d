#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Where the running program's own file lies.
[[nodiscard]] std::filesystem::path program_folder();

struct RunBounds {
  std::chrono::steady_clock::duration time;
  std::size_t memory_bytes = 0;
};

struct BoundedRun {
  bool was_cut_short = false;
  std::string output;
};

// Runs a program at a low priority, with `input` as the regular file /dev/stdin. It is killed when
// its time is over or a stop is requested. An Error means that it could not be started.
Result<BoundedRun> run_bounded(std::vector<std::string> command, ByteView input,
                               const RunBounds& bounds, const std::stop_token& stop);

}  // namespace tutti
