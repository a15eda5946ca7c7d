#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "shared/level/diagnostics.hpp"

namespace tutti {

// Counts, by kind, what an import cannot carry over as it was.
class Losses {
 public:
  // `kind` is a literal, such as "triggers left out".
  void add(std::string_view kind, std::size_t count = 1) {
    if (count > 0) counts_[kind] += count;
  }

  // One warning for each kind.
  void report_to(Diagnostics& found) const;

 private:
  std::map<std::string_view, std::size_t> counts_;
};

struct Loss {
  std::string kind;
  std::int64_t count = 0;
};

// What a warning from `report_to` says; nothing for any other.
[[nodiscard]] std::optional<Loss> loss_in(const Diagnostic& warning);

}  // namespace tutti
