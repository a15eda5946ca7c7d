#pragma once

#include <future>
#include <stop_token>

#include "client/render/render_options.hpp"
#include "client/screens/replay_file.hpp"

namespace tutti {

struct Clip {
  ReplayToWatch run;
  Tick from;
  Tick until;
  RenderOptions options;
};

// Makes a video of part of a replay while the game goes on, by running `tutti render`.
class ClipExport {
 public:
  static constexpr std::chrono::hours kMaxTime{1};

  ClipExport() = default;
  ClipExport(const ClipExport&) = delete;
  ClipExport& operator=(const ClipExport&) = delete;
  // A clip that is not finished is given up.
  ~ClipExport() { stop_.request_stop(); }

  // One at a time.
  void start(Clip clip, std::filesystem::path folder);
  [[nodiscard]] bool is_busy() const { return work_.valid(); }
  // Where the clip is, or why there is none, once.
  [[nodiscard]] std::optional<std::string> take_outcome();

 private:
  std::stop_source stop_;
  std::future<Result<std::filesystem::path>> work_;
};

}  // namespace tutti
