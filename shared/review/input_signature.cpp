#include <cstring>
#include <numeric>

#include "shared/core/byte_io.hpp"
#include "shared/review/gesture_reader.hpp"
#include "shared/review/signature_matcher.hpp"
#include "shared/sim/options.hpp"

namespace tutti {
namespace {

constexpr int kMaxShift = 30;  // These three are in ticks.
constexpr int kSlack = 3;      // How far apart two gestures may be and still match.
constexpr int kLongestRhythm = 240;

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

// Holds 64 counts of up to 63, one for each shift. Bit n of each word is a binary digit of count n.
class ShiftCounters {
 public:
  [[gnu::always_inline]] void add(const std::array<std::uint64_t, 4>& votes) {
    const std::uint64_t first_twos = add_two(digits_[0], votes[0], votes[1]);
    const std::uint64_t second_twos = add_two(digits_[0], votes[2], votes[3]);
    std::uint64_t carry = add_two(digits_[1], first_twos, second_twos);
#pragma GCC unroll 4  // That keeps the digits in registers.
    for (std::size_t i = 2; i < kDigits; ++i)
      carry &= std::exchange(digits_[i], digits_[i] ^ carry);
  }

  [[nodiscard, gnu::always_inline]] int highest() const {
    int count = 0;
    std::uint64_t leaders = UINT64_MAX;
#pragma GCC unroll 6
    for (std::size_t i = 1; i <= kDigits; ++i) {
      const std::uint64_t ahead = leaders & digits_[kDigits - i];
      const std::uint64_t if_any = ahead != 0 ? 1 : 0;
      count = 2 * count + static_cast<int>(if_any);
      leaders = ahead | (leaders & (if_any - 1));
    }
    return count;
  }

 private:
  static constexpr std::size_t kDigits = 6;

  // Gives the carry.
  static std::uint64_t add_two(std::uint64_t& digit, std::uint64_t a, std::uint64_t b) {
    const std::uint64_t carry = (a & b) | (digit & (a ^ b));
    digit ^= a ^ b;
    return carry;
  }

  std::array<std::uint64_t, kDigits> digits_{};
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
  if (own_.size() < kFewestGestures) return;
  end_ = kGestureKinds * (tick_of(own_.back()) + kMaxShift + 1);
  row_size_ = (tick_of(own_.back()) + 64UL) / 8 + sizeof(std::uint64_t) + 1;
  near_.resize(2 * row_size_ * kGestureKinds);
  for (const std::uint32_t gesture : own_) {
    for (std::size_t later = 0; later < 2; ++later) {
      const std::size_t row = gesture % kGestureKinds * std::size_t{2} + later;
      const std::size_t first = tick_of(gesture) + 64UL - kSlack - 4 * later;
      const unsigned bits = ((1U << (2 * kSlack + 1)) - 1) << first % 8;
      near_[row * row_size_ + first / 8] |= static_cast<std::uint8_t>(bits);
      near_[row * row_size_ + first / 8 + 1] |= static_cast<std::uint8_t>(bits >> 8);
    }
  }
}

SignatureMatcher::Samples::Samples(const std::array<std::uint32_t, kSamples>& rising)
    : gestures(rising) {
  for (std::size_t i = 0; i < kSamples; ++i) {
    const std::uint32_t bit = gestures[i] / kGestureKinds + 64 - kMaxShift;
    rows[i] = gestures[i] % kGestureKinds * 2 + bit / 4 % 2;
    bytes[i] = bit / 8;
    bits[i] = bit % 4;
  }
}

double SignatureMatcher::best_share(const Samples& samples) const {
  // Bit n says whether the sample would match one of our gestures at the nth shift.
  const auto shifts_matching = [&](std::size_t i) {
    std::uint64_t word = 0;
    std::memcpy(&word, &near_[samples.rows[i] * row_size_ + samples.bytes[i]], sizeof word);
    return word >> samples.bits[i];
  };
  ShiftCounters counters;
  std::size_t i = 0;
  for (; i < kSamples && spans(samples.gestures[i + 3]); i += 4) {
    counters.add({shifts_matching(i), shifts_matching(i + 1), shifts_matching(i + 2),
                  shifts_matching(i + 3)});
  }
  return i == 0 ? 0 : counters.highest() / static_cast<double>(i);
}

// Whether half of a sample match at some one shift, and nearly as many of a second sample. Nearly
// all pairs of runs end here.
bool SignatureMatcher::passes_probe(Gestures theirs) const {
  const auto share_of_sample = [&](std::size_t offset) {
    std::array<std::uint32_t, kSamples> samples{};
    for (std::size_t i = 0; i < kSamples; ++i) {
      samples[i] = theirs[(2 * i + offset) * theirs.size() / (2 * kSamples)];
    }
    return best_share(Samples{samples});
  };
  return share_of_sample(0) >= 0.5 && share_of_sample(1) >= 0.4;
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
