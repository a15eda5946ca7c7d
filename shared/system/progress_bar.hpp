#pragma once

#include <chrono>
#include <string>

namespace tutti {

// One line on standard error, if that is a terminal and the work has gone on for a while.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(double share);
  // Call it before printing anything else.
  void clear();

 private:
  std::string label_;
  bool is_terminal_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  int shown_percent_ = -1;
};

}  // namespace tutti
