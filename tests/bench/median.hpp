#pragma once

#include <algorithm>
#include <vector>

namespace tutti {

inline double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

}  // namespace tutti
