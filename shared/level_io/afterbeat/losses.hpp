#pragma once

#include <map>
#include <string_view>

#include "shared/level/diagnostics.hpp"

namespace tutti::afterbeat {

// Counts, by kind, what an import cannot carry over as it was.
class Losses {
 public:
  // `kind` is a literal, such as "triggers left out".
  void add(std::string_view kind, std::size_t count = 1) {
    if (count > 0) counts_[kind] += count;
  }

  void report_to(Diagnostics& found) const {
    for (const auto& [kind, count] : counts_) {
      found.warn({.message = std::string{kind} + ": " + std::to_string(count)});
    }
  }

 private:
  std::map<std::string_view, std::size_t> counts_;
};

}  // namespace tutti::afterbeat
