#include "shared/review/flags.hpp"

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr double kFastChangesPerSecond = 30;
constexpr double kPreciseDodgesPerHit = 12;
constexpr double kFilledShare = 0.05;
constexpr int kForgivenFilledTicks = 60;  // One hiccup is a large share of a short run.
constexpr double kCopySimilarity = 0.7;

ReviewFlag fast_inputs(Slot slot, const RunFigures& run) {
  return {FlagKind::fast_inputs, slot, run.changes_per_second, kFastChangesPerSecond,
          fmt::format("one control changed {:g} times a second, for two seconds",
                      run.changes_per_second)};
}

// Whoever leaves it that late by hand is often too late.
ReviewFlag precise_dodging(Slot slot, const RunFigures& run) {
  return {
      FlagKind::precise_dodging, slot, run.last_moment_dodges / (run.hits + 1.0),
      kPreciseDodgesPerHit,
      fmt::format("{} dodges came within {:.0f} ms of a hit (hits taken: {})",
                  run.last_moment_dodges, 1000.0 * kLastMoment.value / kTicksPerSecond, run.hits)};
}

double filled_share(const RunFigures& run) {
  return static_cast<double>(run.filled_ticks) / run.ticks_alive;
}

ReviewFlag filled_ticks(Slot slot, const RunFigures& run) {
  const double share = filled_share(run);
  return {FlagKind::filled_ticks, slot, share, kFilledShare,
          fmt::format("the server filled in {} of {} inputs ({:.1f}%), which came late or never",
                      run.filled_ticks, run.ticks_alive, 100 * share)};
}

}  // namespace

std::string_view flag_name(FlagKind kind) {
  constexpr std::array kNames{"fast-inputs", "precise-dodging", "filled-ticks", "near-copy"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::vector<Tick> RunMoments::behind(FlagKind kind) const {
  if (kind == FlagKind::fast_inputs) return {busiest};
  if (kind == FlagKind::precise_dodging) return dodges;
  return kind == FlagKind::filled_ticks ? fills : std::vector<Tick>{};
}

bool has_too_many_filled_ticks(const RunFigures& figures) {
  return figures.filled_ticks > kForgivenFilledTicks && filled_share(figures) >= kFilledShare;
}

std::vector<ReviewFlag> flags_of(Slot slot, const RunFigures& figures) {
  std::vector flags{fast_inputs(slot, figures), precise_dodging(slot, figures)};
  if (has_too_many_filled_ticks(figures)) flags.push_back(filled_ticks(slot, figures));
  std::erase_if(flags, [](const ReviewFlag& flag) { return flag.figure < flag.threshold; });
  return flags;
}

std::optional<ReviewFlag> near_copy_flag(Slot slot, double alike, std::string_view other) {
  if (alike < kCopySimilarity) return std::nullopt;
  return ReviewFlag{
      FlagKind::near_copy, slot, alike, kCopySimilarity,
      fmt::format("{:.0f}% of the input changes match those of {}", 100 * alike, other)};
}

}  // namespace tutti
