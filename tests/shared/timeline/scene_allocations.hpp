#pragma once

#include <cstddef>

namespace tutti {

struct Allocations {
  std::size_t count = 0;
  std::size_t bytes = 0;
};

// All that this thread has asked of `new`, whether or not it has been freed since.
[[nodiscard]] Allocations allocations_so_far();

}  // namespace tutti
