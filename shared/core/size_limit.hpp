#pragma once

#include <string>

namespace tutti {

// The end of a sentence that refuses something for its size: "3 MiB; the limit is 1 MiB". Sizes
// that would look alike once rounded are given in bytes.
[[nodiscard]] std::string size_over_limit(std::size_t bytes, std::size_t limit);

}  // namespace tutti
