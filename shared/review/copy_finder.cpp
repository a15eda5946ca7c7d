#include "shared/review/copy_finder.hpp"

#include <fmt/format.h>

#include "shared/review/signature_matcher.hpp"

namespace tutti {
namespace {

// Offline there are no keys, only names.
bool is_same_player(const CopyFinder::Run& a, const CopyFinder::Run& b) {
  return a.key == b.key && (a.key != PublicKey{} || a.name == b.name);
}

}  // namespace

std::optional<ReviewFlag> CopyFinder::compare(const LevelId& level, Run run, Slot slot) {
  if (run.signature.gestures.empty()) return std::nullopt;
  std::deque<Run>& earlier = runs_[level];
  std::optional<ReviewFlag> flag = flag_among(earlier, run, slot);
  if (earlier.size() == kMaxComparedRuns) {
    earlier.pop_front();
    has_forgotten_runs_ = true;
  }
  earlier.push_back(std::move(run));
  return flag;
}

std::optional<ReviewFlag> CopyFinder::flag_among(const std::deque<Run>& earlier, const Run& run,
                                                 Slot slot) {
  const SignatureMatcher matcher{run.signature};
  const Run* closest = nullptr;
  double highest = 0;
  for (const Run& other : earlier) {
    if (is_same_player(other, run)) continue;
    if (const double alike = matcher.similarity_to(other.signature); alike > highest) {
      highest = alike;
      closest = &other;
    }
  }
  if (closest == nullptr) return std::nullopt;
  return near_copy_flag(slot, highest, fmt::format("'{}' in {}", closest->name, closest->source));
}

}  // namespace tutti
