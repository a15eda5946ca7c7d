#include <numeric>

#include "shared/core/byte_io.hpp"
#include "shared/replay/hands.hpp"
#include "shared/replay/log_record.hpp"

namespace tutti {
namespace {

constexpr int kMaxShift = 30;  // These three are in ticks.
constexpr int kSlack = 3;      // How far apart two gestures may be and still match.
constexpr int kLongestRhythm = 240;
constexpr std::size_t kFewestGestures = 40;
constexpr std::size_t kProbedGestures = 24;
constexpr double kLeadOverRhythm = 0.25;

using Gestures = std::span<const std::uint32_t>;

int tick_of(std::uint32_t gesture) { return static_cast<int>(gesture / kGestureKinds); }

Gestures::iterator first_from(Gestures gestures, int tick) {
  return std::ranges::lower_bound(gestures, kGestureKinds * std::max(tick, 0));
}

Gestures up_to(Gestures gestures, int tick) {
  return {gestures.begin(), first_from(gestures, tick + 1)};
}

// For each number of ticks by which `b` may lag, how many of `samples` gestures of `a` recur in it.
template <int Reach>
class ShiftVotes {
 public:
  ShiftVotes(Gestures a, Gestures b, std::size_t samples) {
    for (std::size_t sample = 0; sample < samples; ++sample) {
      const std::uint32_t own = a[sample * a.size() / samples];
      const int first = tick_of(own) - Reach - kSlack;
      for (auto other = first_from(b, first); other != b.end(); ++other) {
        const std::size_t place = tick_of(*other) - first;
        if (place >= votes_.size()) break;
        votes_[place] += (*other - own) % kGestureKinds == 0 ? 1 : 0;
      }
    }
  }

  [[nodiscard]] int at(int shift) const {
    const auto first = votes_.begin() + (shift + Reach);
    return std::accumulate(first, first + (2 * kSlack + 1), 0);
  }

  // The shift with the most votes, of those that are `allowed`.
  template <class Allowed>
  [[nodiscard]] int best(const Allowed& allowed) const {
    std::pair most{-1, 0};
    for (int shift = -Reach; shift <= Reach; ++shift) {
      if (allowed(shift)) most = std::max(most, {at(shift), shift});
    }
    return most.second;
  }

 private:
  std::array<int, 2 * (Reach + kSlack) + 1> votes_{};
};

// Nearly all pairs of runs end here, for a fraction of the cost.
bool passes_probe(Gestures a, Gestures b) {
  const ShiftVotes<kMaxShift> votes{a, b, kProbedGestures};
  return 2 * votes.at(votes.best([](int) { return true; })) >= static_cast<int>(kProbedGestures);
}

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
  if (std::min(a.gestures.size(), b.gestures.size()) < kFewestGestures) return 0;
  const int end = std::min(tick_of(a.gestures.back()), tick_of(b.gestures.back())) + kMaxShift;
  const Gestures ours = up_to(a.gestures, end);
  const Gestures theirs = up_to(b.gestures, end);
  if (std::min(ours.size(), theirs.size()) < kFewestGestures || !passes_probe(ours, theirs))
    return 0;

  const ShiftVotes<kLongestRhythm> votes{ours, theirs, ours.size()};
  const int shift = votes.best([](int lag) { return std::abs(lag) <= kMaxShift; });
  const double share = matched_share(ours, theirs, shift);
  // Two who merely keep the same beat match just as well a beat later.
  const int echo = votes.best([&](int lag) { return std::abs(lag - shift) > 4 * kSlack; });
  return share - matched_share(ours, theirs, echo) >= kLeadOverRhythm ? share : 0;
}

}  // namespace tutti
