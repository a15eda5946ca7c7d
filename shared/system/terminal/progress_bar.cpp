#include "shared/system/progress_bar.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/system/environment.hpp"

namespace tutti {

ProgressBar::ProgressBar(std::string label, Otherwise otherwise)
    : label_(std::move(label)), is_terminal_(errors_go_to_a_terminal()), otherwise_(otherwise) {}

void ProgressBar::show(double share) {
  constexpr std::chrono::milliseconds kQuietStart{300};
  constexpr int kWidth = 30;
  const int percent = static_cast<int>(std::clamp(share, 0.0, 1.0) * 100);
  if (std::chrono::steady_clock::now() - started_ < kQuietStart) return;
  if (!is_terminal_ && otherwise_ == Otherwise::lines && percent / 10 > printed_tenths_) {
    printed_tenths_ = percent / 10;
    fmt::print(stderr, "{}: {}%\n", label_, percent);
  }
  if (!is_terminal_ || percent == shown_percent_) return;
  shown_percent_ = percent;
  fmt::print(stderr, "\r{} [{:<{}}] {:3}%", label_, std::string(percent * kWidth / 100, '#'),
             kWidth, percent);
}

void ProgressBar::clear() {
  if (shown_percent_ >= 0) fmt::print(stderr, "\r\x1b[K");
  shown_percent_ = -1;
}

}  // namespace tutti
