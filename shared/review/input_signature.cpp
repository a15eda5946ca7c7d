#include <numeric>

#include "shared/core/byte_io.hpp"
#include "shared/review/gesture_reader.hpp"
#include "shared/review/signature_matcher.hpp"
#include "shared/sim/options.hpp"

namespace tutti {
namespace {

constexpr int kLongestRhythm = 240;  // In ticks.

constexpr double kLeadOverRhythm = 0.25;

using Gestures = std::span<const std::uint32_t>;

int tick_of(std::uint32_t gesture) { return static_cast<int>(gesture / kGestureKinds); }

Gestures::iterator first_from(Gestures gestures, int tick) {
  return std::ranges::lower_bound(gestures, kGestureKinds * std::max(tick, 0));
}

Gestures up_to(Gestures gestures, int tick) {
  if (tick_of(gestures.back()) <= tick) return gestures;
  return {gestures.begin(), first_from(gestures, tick + 1)};
}

// For each number of ticks by which `b` may lag, how many gestures of `a` recur in it.
class ShiftVotes {
 public:
  ShiftVotes(Gestures a, Gestures b) {
    for (const std::uint32_t own : a) {
      const int first = tick_of(own) - kLongestRhythm - kSlack;
      for (auto other = first_from(b, first); other != b.end(); ++other) {
        const std::size_t place = tick_of(*other) - first;
        if (place >= votes_.size()) break;
        votes_[place] += (*other - own) % kGestureKinds == 0 ? 1 : 0;
      }
    }
  }

  // The shift with the most votes, of those that are `allowed`.
  template <class Allowed>
  [[nodiscard]] int best(const Allowed& allowed) const {
    std::pair most{-1, 0};
    for (int shift = -kLongestRhythm; shift <= kLongestRhythm; ++shift) {
      if (!allowed(shift)) continue;
      const auto near = std::span{votes_}.subspan(shift + kLongestRhythm, 2 * kSlack + 1);
      most = std::max(most, {std::accumulate(near.begin(), near.end(), 0), shift});
    }
    return most.second;
  }

 private:
  std::array<int, 2 * (kLongestRhythm + kSlack) + 1> votes_{};
};

// Each gesture matches at most one.
double matched_share(Gestures a, Gestures b, int shift) {
  std::array<std::size_t, kGestureKinds> unused_from{};
  int matches = 0;
  for (const std::uint32_t own : a) {
    const int due = tick_of(own) + shift;
    std::size_t& at = unused_from[own % kGestureKinds];
    while (at < b.size() && ((b[at] - own) % kGestureKinds != 0 || tick_of(b[at]) < due - kSlack))
      ++at;
    if (at == b.size() || tick_of(b[at]) > due + kSlack) continue;
    ++matches;
    ++at;
  }
  return 2.0 * matches / static_cast<double>(a.size() + b.size());
}

}  // namespace

Bytes encode_signature(const InputSignature& signature) {
  Bytes bytes;
  std::uint32_t before = 0;
  for (const std::uint32_t gesture : signature.gestures) {
    write_varint(gesture - std::exchange(before, gesture), bytes);
  }
  return bytes;
}

Result<InputSignature> decode_signature(ByteView bytes) {
  InputSignature signature;
  std::uint64_t gesture = 0;
  for (ByteReader in{bytes}; !in.rest().empty();) {
    gesture += in.varint();
    if (in.ran_out() || signature.gestures.size() == kMaxGestures ||
        gesture / kGestureKinds > static_cast<std::uint64_t>(kMaxMatchTicks.index)) {
      return Error{"the input signature is damaged"};
    }
    signature.gestures.push_back(static_cast<std::uint32_t>(gesture));
  }
  return signature;
}

double similarity(const InputSignature& a, const InputSignature& b) {
  return SignatureMatcher{a}.similarity_to(b);
}

// Bit 0 stands for tick -64, so that no shift leads below it.
SignatureMatcher::SignatureMatcher(const InputSignature& own) : own_(own.gestures) {
  if (own_.empty()) return;
  near_.resize(kGestureKinds * (tick_of(own_.back()) / 64 + 4UL));
  for (const std::uint32_t gesture : own_) {
    const std::size_t middle = tick_of(gesture) + 64UL;
    for (std::size_t bit = middle - kSlack; bit <= middle + kSlack; ++bit) {
      near_[kGestureKinds * (bit / 64) + gesture % kGestureKinds] |= std::uint64_t{1} << bit % 64;
    }
  }
}

inline std::uint64_t SignatureMatcher::shifts_matching(std::uint32_t gesture) const {
  const std::size_t bit = tick_of(gesture) + 64UL - kMaxShift;
  const std::size_t word = kGestureKinds * (bit / 64) + gesture % kGestureKinds;
  return near_[word] >> bit % 64 | near_[word + kGestureKinds] << 1 << (63 - bit % 64);
}

// Whether half of a sample match at some one shift. Nearly all pairs of runs end here. It takes
// other gestures than a sketch does, so that a run which passed that by chance ends here too.
bool SignatureMatcher::passes_probe(Gestures theirs) const {
  // These are the digits of 64 binary counters, one for each shift.
  std::array<std::uint64_t, 4> digits{};
  constexpr std::size_t kSamples = 32;  // Twice the count at which they overflow.
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    std::uint64_t carry =
        shifts_matching(theirs[(2 * sample + 1) * theirs.size() / (2 * kSamples)]);
#pragma GCC unroll 4  // Keeps the digits in registers.
    for (std::uint64_t& digit : digits) carry &= std::exchange(digit, digit ^ carry);
    if (carry != 0) return true;
  }
  return false;
}

double SignatureMatcher::similarity_to(const InputSignature& other) const {
  if (std::min(own_.size(), other.gestures.size()) < kFewestGestures) return 0;
  const int end = std::min(tick_of(own_.back()), tick_of(other.gestures.back())) + kMaxShift;
  const Gestures theirs = up_to(other.gestures, end);
  if (theirs.size() < kFewestGestures || !passes_probe(theirs)) return 0;
  const Gestures ours = up_to(own_, end);
  if (ours.size() < kFewestGestures) return 0;

  const ShiftVotes votes{ours, theirs};
  const int shift = votes.best([](int lag) { return std::abs(lag) <= kMaxShift; });
  const double share = matched_share(ours, theirs, shift);
  // Two who merely keep the same beat match just as well a beat later.
  const int echo = votes.best([&](int lag) { return std::abs(lag - shift) > 4 * kSlack; });
  return share - matched_share(ours, theirs, echo) >= kLeadOverRhythm ? share : 0;
}

}  // namespace tutti
