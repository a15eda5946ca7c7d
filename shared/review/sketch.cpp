#include "shared/review/sketch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "shared/core/byte_io.hpp"
#include "shared/review/signature_matcher.hpp"

namespace tutti {
namespace {

constexpr std::size_t kSamples = 32;
// Runs are compared for as long as both go on, so a copy that ends early needs samples from early
// on. A sketch has up to three sets of them, each spread evenly over so many of the first gestures.
constexpr std::array<std::size_t, 3> kSpans{kMaxGestures, 224, 48};
constexpr std::size_t kPanelRuns = 8;
constexpr std::size_t kShifts = 64;  // They begin at -kMaxShift.
// Where tick 0 lies in a row, so that no shift leads below it.
constexpr std::size_t kFirstTick = 64;

// It has a byte for each of 16 shifts, and so a bit for each of those and each of a panel's runs.
using Votes = std::uint64_t __attribute__((vector_size(16)));

// Holds a count for each bit of Votes, as binary digits.
struct VoteCounts {
  std::array<Votes, std::bit_width(kSamples)> digits{};

  void add(Votes a, Votes b, Votes c, Votes d) {
    const Votes first_twos = add_two(digits[0], a, b);
    Votes carry = add_two(digits[1], first_twos, add_two(digits[0], c, d));
#pragma GCC unroll 4  // That keeps the digits in registers.
    for (std::size_t i = 2; i < digits.size(); ++i)
      carry &= std::exchange(digits[i], digits[i] ^ carry);
  }

  // Gives the carry.
  static Votes add_two(Votes& digit, Votes a, Votes b) {
    const Votes carry = (a & b) | (digit & (a ^ b));
    digit ^= a ^ b;
    return carry;
  }

  // Gives the run's highest count, of the shifts that are here.
  [[nodiscard]] std::size_t highest(std::size_t run) const {
    const std::uint64_t its_bits = std::uint64_t{0x0101'0101'0101'0101} << run;
    Votes leaders{its_bits, its_bits};
    std::size_t count = 0;
    for (std::size_t i = digits.size(); i-- > 0;) {
      const Votes ahead = leaders & digits[i];
      if ((ahead[0] | ahead[1]) == 0) continue;
      count += std::size_t{1} << i;
      leaders = ahead;
    }
    return count;
  }
};

bool has_run(Votes votes, std::size_t run) {
  return ((votes[0] | votes[1]) >> run & 0x0101'0101'0101'0101) != 0;
}

}  // namespace

Bytes sketch_of(const InputSignature& signature) {
  const std::vector<std::uint32_t>& gestures = signature.gestures;
  Bytes bytes;
  if (gestures.size() < kFewestGestures) return bytes;
  for (const std::size_t longest : kSpans) {
    if (longest != kSpans.front() && longest >= gestures.size()) continue;
    const std::size_t span = std::min(longest, gestures.size());
    std::uint32_t before = 0;
    for (std::size_t sample = 0; sample < kSamples; ++sample) {
      const std::uint32_t gesture = gestures[sample * span / kSamples];
      write_varint(gesture - std::exchange(before, gesture), bytes);
    }
  }
  return bytes;
}

void SketchScreen::add(const InputSignature& run) {
  if (panels_.empty() || panels_.back().ends.size() == kPanelRuns) panels_.emplace_back();
  Panel& panel = panels_.back();
  const auto bit = static_cast<std::uint8_t>(1U << panel.ends.size());
  if (run.gestures.size() < kFewestGestures) return panel.ends.push_back(0);

  // A run takes a byte for each of its ticks here, so only its first half hour is held.
  constexpr std::uint32_t kLastTick = 30 * 60 * kTicksPerSecond;
  const std::uint32_t end_tick =
      std::min(run.gestures.back() / kGestureKinds, kLastTick) + kMaxShift + 1;
  panel.ends.push_back(kGestureKinds * end_tick);
  // A row ends in so many zeros that every later gesture can be looked up there.
  for (Bytes& row : panel.near) row.resize(std::max(row.size(), kFirstTick + end_tick + kShifts));
  for (const std::uint32_t gesture : run.gestures) {
    if (gesture / kGestureKinds > kLastTick) break;
    const std::size_t first = kFirstTick + gesture / kGestureKinds - kSlack;
    for (std::uint8_t& runs :
         std::span{panel.near[gesture % kGestureKinds]}.subspan(first, 2 * kSlack + 1)) {
      runs |= bit;
    }
  }
}

// A run is held against the first set of samples of which it spans at least half.
struct SketchScreen::Samples {
  std::array<std::uint32_t, kSamples> gestures{};
  std::uint32_t earlier_middle = UINT32_MAX;

  [[nodiscard]] std::uint32_t middle() const { return gestures[kSamples / 2 - 1]; }
};

[[gnu::flatten]] std::span<const SketchScreen::Likeness> SketchScreen::runs_like(ByteView sketch) {
  found_.clear();
  ByteReader in{sketch};
  Samples samples;
  for (bool is_any_left = true; is_any_left && !in.rest().empty();
       samples.earlier_middle = samples.middle()) {
    std::uint32_t gesture = 0;
    for (std::uint32_t& sample : samples.gestures) sample = gesture += in.varint();
    is_any_left = false;
    for (std::size_t panel = 0; panel < panels_.size(); ++panel)
      is_any_left |= probe(panel, samples);
  }
  return found_;
}

// Gives whether one of the runs is too short for these samples.
[[gnu::flatten]] bool SketchScreen::probe(std::size_t number, const Samples& samples) {
  const Panel& panel = panels_[number];
  const auto is_due = [&](std::uint32_t end) {
    return samples.middle() < end && end <= samples.earlier_middle;
  };
  const bool is_any_left = std::ranges::any_of(
      panel.ends, [&](std::uint32_t end) { return 0 < end && end <= samples.middle(); });
  if (std::ranges::none_of(panel.ends, is_due)) return is_any_left;

  std::array<const std::uint8_t*, kSamples> places{};
  for (std::size_t i = 0; i < kSamples; ++i) {
    const Bytes& row = panel.near[samples.gestures[i] % kGestureKinds];
    places[i] = &row[std::min(kFirstTick - kMaxShift + samples.gestures[i] / kGestureKinds,
                              row.size() - kShifts)];
  }
  std::array<VoteCounts, kShifts / sizeof(Votes)> parts;
  Votes eight_or_more{};
  Votes sixteen_or_more{};
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto votes = [&](std::size_t i) {
      Votes loaded;
      std::memcpy(&loaded, places[i] + part * sizeof loaded, sizeof loaded);
      return loaded;
    };
    VoteCounts counts;
    for (std::size_t i = 0; i < kSamples; i += 4)
      counts.add(votes(i), votes(i + 1), votes(i + 2), votes(i + 3));
    parts[part] = counts;
    sixteen_or_more |= counts.digits[4] | counts.digits[5];
    eight_or_more |= counts.digits[3] | sixteen_or_more;
  }

  for (std::size_t run = 0; run < panel.ends.size(); ++run) {
    const std::uint32_t end = panel.ends[run];
    if (!is_due(end) ||
        !has_run(samples.gestures.back() < end ? sixteen_or_more : eight_or_more, run))
      continue;
    const auto spanned =
        std::ranges::count_if(samples.gestures, [end](std::uint32_t one) { return one < end; });
    std::size_t highest = 0;
    for (const VoteCounts& counts : parts) highest = std::max(highest, counts.highest(run));
    const double share = static_cast<double>(highest) / static_cast<double>(spanned);
    if (share >= 0.5) found_.push_back({number * kPanelRuns + run, share});
  }
  return is_any_left;
}

}  // namespace tutti
