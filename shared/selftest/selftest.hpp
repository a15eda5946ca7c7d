#pragma once

#include <string>
#include <vector>

// Checks that this build computes what every other does: it evaluates the levels in samples/, plays
// matches on them, and compares the hashes with golden.txt.
namespace tutti {

// One hash that this build computed, beside the one that every build must compute.
struct SelfCheck {
  std::string subject;  // Such as "every_ease scenes".
  std::string way;      // "plain", or an instruction set.
  std::string expected;
  std::string found;

  [[nodiscard]] bool passed() const { return found == expected; }
};

// Tries each instruction set that this processor runs, so nothing else may evaluate meanwhile.
[[nodiscard]] std::vector<SelfCheck> run_selftest();

}  // namespace tutti
