#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace tutti {

// One line on standard error, if that is a terminal and the work has gone on for a while.
class ProgressBar {
 public:
  // Where there is no terminal, work that may take hours can print a line for every tenth instead.
  enum class Otherwise : std::uint8_t { silence, lines };

  explicit ProgressBar(std::string label, Otherwise otherwise = Otherwise::silence);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(double share);
  // Call it before printing anything else.
  void clear();

 private:
  std::string label_;
  bool is_terminal_;
  Otherwise otherwise_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  int shown_percent_ = -1;
  int printed_tenths_ = 0;
};

}  // namespace tutti
