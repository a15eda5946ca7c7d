#pragma once

#include <cstdint>

namespace tutti {

// SplitMix64's finaliser: every bit of the input reaches every bit of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58'476d'1ce4'e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d0'49bb'1331'11eb;
  return bits ^ (bits >> 31);
}

// A number in [0, 1) from the top 24 bits, which a float holds exactly.
constexpr float unit_from_bits(std::uint64_t bits) {
  return static_cast<float>(bits >> 40) / 16'777'216.0F;
}

// A stream that is the same on every platform, as the standard distributions are not. It serves
// bots, generators and tests; a level's rolls have no state and do not come from here.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(scramble(seed)) {}

  constexpr std::uint64_t bits() { return scramble(state_ += 0x9e37'79b9'7f4a'7c15); }
  constexpr float unit() { return unit_from_bits(bits()); }
  constexpr bool chance(float probability) { return unit() < probability; }
  constexpr float between(float low, float high) { return low + (high - low) * unit(); }
  // From `low` to `high`, both included.
  constexpr int whole(int low, int high) {
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % count));
  }

 private:
  std::uint64_t state_;
};

}  // namespace tutti
