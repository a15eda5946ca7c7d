#include "shared/timeline/hazards/flocks.hpp"

#include <algorithm>
#include <cmath>

namespace tutti {
namespace {

// Every search poses the parent of each flock, so only the weightiest families become one. A
// family's weight is its size times its depth.
constexpr std::size_t kMostFlocks = 64;
constexpr std::size_t kLeastFlockWeight = 256;
constexpr std::size_t kLeastFlockSize = 8;
// Beyond this, the parent's rounding along its thin axis would outgrow an Area's slack.
constexpr double kMostStretch = 64;

bool follows_its_parent_wholly(const Object& object, Hierarchy hierarchy) {
  return hierarchy == Hierarchy::rigid || (object.inherit == PerTransform<bool>{true, true, true} &&
                                           object.delay == PerTransform<LevelTime>{});
}

// The most and the least by which a matrix multiplies a length.
struct Gains {
  explicit Gains(const Affine& frame) {
    const double a = frame.x_axis.x;
    const double b = frame.x_axis.y;
    const double c = frame.y_axis.x;
    const double d = frame.y_axis.y;
    const double squares = a * a + b * b + c * c + d * d;
    determinant = a * d - b * c;
    const double twice_area = 2 * std::abs(determinant);
    most = (std::sqrt(squares + twice_area) + std::sqrt(std::max(squares - twice_area, 0.0))) / 2;
    least = std::abs(determinant) / most;
  }

  double determinant;
  double most;
  double least;
};

}  // namespace

std::vector<Flock> take_flocks(const BakedLevel& baked, const HazardBounds& bounds,
                               std::vector<InstanceIndex>& hazards) {
  const std::span<const Instance> instances = baked.instances();
  std::vector<std::uint32_t> children(instances.size());
  for (const InstanceIndex hazard : hazards) {
    if (instances[hazard].parent != kNoInstance) ++children[instances[hazard].parent];
  }
  const auto weight_of = [&](InstanceIndex parent) {
    return std::size_t{children[parent]} * (instances[parent].depth + 1U);
  };
  std::vector<InstanceIndex> parents;
  for (InstanceIndex i = 0; i < children.size(); ++i) {
    if (children[i] >= kLeastFlockSize && weight_of(i) >= kLeastFlockWeight) parents.push_back(i);
  }
  if (parents.empty()) return {};
  std::ranges::stable_sort(parents, std::greater{}, weight_of);
  parents.resize(std::min(parents.size(), kMostFlocks));

  std::ranges::sort(parents);
  std::vector<Flock> flocks;
  flocks.reserve(parents.size());
  for (const InstanceIndex parent : parents) flocks.push_back({parent});
  std::erase_if(hazards, [&](InstanceIndex hazard) {
    const Instance& child = instances[hazard];
    const auto flock = std::ranges::lower_bound(flocks, child.parent, {}, &Flock::parent);
    if (flock == flocks.end() || flock->parent != child.parent) return false;
    const float radius = bounds.radius(hazard);
    if (!std::isfinite(radius) ||
        !follows_its_parent_wholly(*child.object, baked.level().hierarchy)) {
      return false;
    }
    flock->members.push_back(hazard);
    flock->largest_radius = max_of(flock->largest_radius, radius);
    return true;
  });
  return flocks;
}

std::optional<Area> area_in_flock(const Circle& circle, const Pose& parent, float largest_radius) {
  const Affine& frame = parent.frame;
  const Gains gains{frame};
  if (gains.most == 0) return std::nullopt;
  const double stretch = gains.most / gains.least;
  if (!(stretch <= kMostStretch)) return Area{{NAN, NAN}, {NAN, NAN}};

  const double x = double{circle.center.x} - frame.origin.x;
  const double y = double{circle.center.y} - frame.origin.y;
  const Vec2 shift = parent.size * (Vec2{0.5F, 0.5F} - parent.pivot);
  const double local_x = (x * frame.y_axis.y - y * frame.y_axis.x) / gains.determinant - shift.x;
  const double local_y = (y * frame.x_axis.x - x * frame.x_axis.y) / gains.determinant - shift.y;

  const auto slack_of = [](Vec2 v) {
    return (std::abs(v.x) + std::abs(v.y)) * Area::kRelativeSlack;
  };
  const double radius = std::abs(circle.radius) + slack_of(circle.center) + slack_of(frame.origin) +
                        Area::kAbsoluteSlack;
  // A member turns by itself, so the parent's longer axis may stretch it in any direction.
  const double reach =
      kTurnedReach * (radius / gains.least + largest_radius * (stretch - 1)) + slack_of(shift);
  constexpr double kLargest = 1e30;
  if (!(std::abs(local_x) + std::abs(local_y) + reach < kLargest))
    return Area{{NAN, NAN}, {NAN, NAN}};
  return Area::around(
      {{static_cast<float>(local_x), static_cast<float>(local_y)}, static_cast<float>(reach)});
}

}  // namespace tutti
