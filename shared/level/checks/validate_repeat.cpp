#include "shared/level/checks/validate_repeat.hpp"

#include <fmt/format.h>

#include "shared/level/checks/validate_values.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/repeat.hpp"
#include "shared/level/tracks.hpp"

namespace tutti {
namespace {

void check_axis(const RepeatAxis& axis, const LevelPath& where, FaultReport& report) {
  if (axis.count < 1) return report.add(where / "count", "a count must be 1 or more");
  const std::int32_t last = axis.count - 1;
  if (!fault_in(axis.every).empty() ||
      std::abs(to_frames(axis.every)) * last > static_cast<double>(kMaxFrames)) {
    return report.add(where / "every",
                      fmt::format("the last copy would be more than {} frames away", kMaxFrames));
  }
  // The second copy holds the steps themselves, which must be numbers even if it is never made.
  for_each_track(
      copy_group(axis, std::max(last, 1)), [&](std::string_view name, const auto& track) {
        if (!track.empty() && !fault_in(track[0].value).empty())
          report.add(where / name, fmt::format("the last copy's {} would not be finite", name));
      });
}

}  // namespace

void check_repeat(const Object& object, const LevelPath& where, FaultReport& report) {
  if (object.prefab.empty()) report.add(where, "only an object that places a prefab can repeat");
  if (object.repeat.size() > kMaxRepeatAxes)
    return report.add(where, fault_in_count(object.repeat.size(), kMaxRepeatAxes, "axes"));
  for (std::size_t i = 0; i < object.repeat.size(); ++i)
    check_axis(object.repeat[i], where[i], report);
}

}  // namespace tutti
