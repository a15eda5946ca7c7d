#include "shared/replay/copy_finder.hpp"

#include <fmt/core.h>

#include "shared/replay/signature_matcher.hpp"

namespace tutti {
namespace {

// Offline there are no keys, only names.
bool is_same_player(const PlayerInfo& a, const PlayerInfo& b) {
  return a.key == b.key && (a.key != PublicKey{} || a.name == b.name);
}

}  // namespace

void CopyFinder::compare(std::string_view source, Verification& found) {
  if (!holds(found.verdict)) return;
  std::deque<Run>& earlier = runs_[found.header->level];
  for (std::size_t index = 0; index < found.signatures.size(); ++index) {
    if (found.signatures[index].gestures.empty()) continue;
    Run run{found.players[index], std::string{source}, found.signatures[index]};
    const Slot slot{static_cast<std::uint16_t>(index)};
    if (const auto flag = flag_among(earlier, run, slot)) found.add_flag(*flag);
    if (earlier.size() == kMaxComparedRuns) {
      earlier.pop_front();
      has_forgotten_runs_ = true;
    }
    earlier.push_back(std::move(run));
  }
}

std::optional<ReviewFlag> CopyFinder::flag_among(const std::deque<Run>& earlier, const Run& run,
                                                 Slot slot) {
  const SignatureMatcher matcher{run.signature};
  const Run* closest = nullptr;
  double highest = 0;
  for (const Run& other : earlier) {
    if (is_same_player(other.player, run.player)) continue;
    if (const double alike = matcher.similarity_to(other.signature); alike > highest) {
      highest = alike;
      closest = &other;
    }
  }
  if (closest == nullptr) return std::nullopt;
  return near_copy_flag(slot, highest,
                        fmt::format("'{}' in {}", closest->player.name, closest->source));
}

}  // namespace tutti
