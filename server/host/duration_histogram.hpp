#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "protocol/session/instant.hpp"

namespace tutti {

struct DurationHistogram {
  static constexpr std::array<std::chrono::microseconds, 16> kBounds = [] {
    using namespace std::chrono_literals;
    return std::array<std::chrono::microseconds, 16>{50us,  100us, 250us, 500us, 1ms,   2ms,
                                                     4ms,   8ms,   16ms,  33ms,  100ms, 250ms,
                                                     500ms, 1s,    5s,    30s};
  }();

  // Not cumulative: each holds what is over the bound before it and within its own. The last holds
  // what is over every bound.
  std::array<std::uint64_t, kBounds.size() + 1> counts{};
  Duration sum{};

  void add(Duration sample) {
    ++counts[std::lower_bound(kBounds.begin(), kBounds.end(), sample) - kBounds.begin()];
    sum += sample;
  }
  void operator+=(const DurationHistogram& more) {
    for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += more.counts[i];
    sum += more.sum;
  }
  // `bound` is one of kBounds, or zero for all.
  [[nodiscard]] std::uint64_t count_over(Duration bound = {}) const {
    const auto within = std::upper_bound(kBounds.begin(), kBounds.end(), bound) - kBounds.begin();
    return std::accumulate(counts.begin() + within, counts.end(), std::uint64_t{0});
  }
};

}  // namespace tutti
