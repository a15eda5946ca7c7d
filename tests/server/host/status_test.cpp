#include <gmock/gmock.h>

#include "server/host/server_status.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

TEST(DurationHistogram, ASampleOnABoundBelongsToIt) {
  DurationHistogram histogram;
  for (const Duration sample : std::vector<Duration>{0ms, 4ms, 4ms + 1ns, 1h})
    histogram.add(sample);
  EXPECT_EQ(histogram.count_over(), 4U);
  EXPECT_EQ(histogram.count_over(4ms), 2U);
  EXPECT_EQ(histogram.counts.back(), 1U);
  EXPECT_EQ(histogram.sum, 1h + 8ms + 1ns);
}

TEST(ServerStatus, OneStuckLoopMakesItUnhealthy) {
  const Instant now = Instant{} + 1h;
  EXPECT_TRUE((ServerStatus{.taken_at = now, .heartbeats = {now, now - 1s}}.is_healthy(now)));
  EXPECT_FALSE((ServerStatus{.taken_at = now, .heartbeats = {now, now - 6s}}.is_healthy(now)));
  EXPECT_FALSE((ServerStatus{.taken_at = now - 6s, .heartbeats = {now}}.is_healthy(now)));
}

}  // namespace
}  // namespace tutti
