#pragma once

#include <algorithm>
#include <span>

#include "shared/level/instances.hpp"

namespace tutti {

// Sends for `count` values that will be needed soon. A large scene waits on memory more than on
// arithmetic, and the processor cannot guess where keys and parents lie.
template <class T>
[[gnu::always_inline]] inline void prefetch(const T* values, std::size_t count = 1) {
  constexpr std::size_t kCacheLine = 64;
  const auto* bytes = reinterpret_cast<const std::byte*>(values);
  const std::size_t size = sizeof(T) * count;
  for (std::size_t i = 0; i < size; i += kCacheLine) {
    __builtin_prefetch(bytes + i);
    asm volatile("");  // GCC drops a loop or a function that only prefetches.
  }
  if (alignof(T) < sizeof(T) && alignof(T) < kCacheLine && size > 0)
    __builtin_prefetch(bytes + size - 1);
}

// Visits instances whose data is cold, and three pointers deep: the instance, its object and its
// first keys are each sent for a few visits after the one before.
template <class Visit>
void for_each_fetched(std::span<const InstanceIndex> list, std::span<const Instance> instances,
                      const Visit& visit) {
  constexpr std::size_t kStride = 2;
  constexpr std::size_t kFirstKeys = 6;
  if (list.empty()) return;
  for (std::size_t i = 0; i < list.size() + 3 * kStride; ++i) {
    // Before the first, the subtractions wrap to beyond the last.
    if (i < list.size()) prefetch(&instances[list[i]]);
    if (i - kStride < list.size()) prefetch(instances[list[i - kStride]].object);
    if (i - 2 * kStride < list.size()) {
      const auto first_keys = [&](const auto&... tracks) {
        (prefetch(tracks.data(), std::min(tracks.size(), kFirstKeys)), ...);
      };
      const Object& object = *instances[list[i - 2 * kStride]].object;
      first_keys(object.position, object.rotation, object.scale, object.size);
      prefetch(object.color.data(), std::min<std::size_t>(object.color.size(), 1));
    }
    if (i >= 3 * kStride) visit(list[i - 3 * kStride]);
  }
}

}  // namespace tutti
