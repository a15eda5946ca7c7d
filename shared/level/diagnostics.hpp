#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "shared/core/result.hpp"

namespace tutti {

struct Diagnostic {
  std::string message;
  std::string path;  // Such as "objects[3].position[1].ease"; empty if unknown.
  std::string file;
  int line = 0;  // From 1; 0 if unknown.
};

// Everything that is wrong with a level, so that its author can mend it all at once.
struct Diagnostics {
  static constexpr std::size_t kMaxOfEach = 200;

  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> warnings;
  std::size_t left_out = 0;  // How many did not fit.

  void error(Diagnostic entry) { add(errors, std::move(entry)); }
  void warn(Diagnostic entry) { add(warnings, std::move(entry)); }

 private:
  void add(std::vector<Diagnostic>& list, Diagnostic entry) {
    if (list.size() < kMaxOfEach) {
      list.push_back(std::move(entry));
    } else {
      ++left_out;
    }
  }
};

// "waves/level.json:12", or as much of that as is known.
[[nodiscard]] std::string place_of(const Diagnostic& entry);
// The first error, with its place and path.
[[nodiscard]] Error first_fault_of(const Diagnostics& found, ErrorKind kind = ErrorKind::refused);

}  // namespace tutti
