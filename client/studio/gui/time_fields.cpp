#include "client/studio/gui/time_fields.hpp"

#include <fmt/format.h>

#include "shared/level/limits.hpp"

namespace tutti::studio {
namespace {

LevelTime within_limits(double count) {
  constexpr auto kLimit = static_cast<double>(kMaxFrames);
  return frames(std::clamp(count, -kLimit, kLimit));
}

// A drag moves in whole steps. A typed number is kept, though 0.333 is taken for a third.
bool stepped_input(const char* id, double& number, double step, const std::string& format) {
  static ImGuiID dragged_id = 0;
  static double dragged = 0;  // Unrounded, so that a slow drag adds up.
  const ImGuiID own_id = ImGui::GetID(id);
  double value = dragged_id == own_id ? dragged : number;
  const bool is_changed =
      ImGui::DragScalar(id, ImGuiDataType_Double, &value, static_cast<float>(step / 6), nullptr,
                        nullptr, format.c_str(), ImGuiSliderFlags_NoRoundToFormat);
  const bool is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
                          !ImGui::GetIO().WantTextInput;
  if (is_dragged || dragged_id == own_id) dragged_id = is_dragged ? own_id : 0;
  if (is_dragged) dragged = value;
  if (!is_changed || !std::isfinite(value)) return false;
  const double near = is_dragged ? std::round(value / step) * step : std::round(value * 48) / 48;
  const double result = is_dragged || std::abs(near - value) < 0.001 ? near : value;
  return std::exchange(number, std::clamp(result, -1e9, 1e9)) != result;
}

bool frames_input(const char* id, LevelTime& time, const std::string& format) {
  double count = to_frames(time);
  if (!stepped_input(id, count, 1, format)) return false;
  time = within_limits(count);
  return true;
}

}  // namespace

bool TimeFields::instant_input(const char* id, LevelTime& time) const {
  if (shows_frames) return frames_input(id, time, "frame %.9g");
  const IdScope scope{std::string_view{id}};
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = ImGui::CalcItemWidth() - gap;
  BarAndBeat place = tempo.bar_at(time);
  auto bar = static_cast<double>(place.bar);
  ImGui::SetNextItemWidth(width * 0.45F);
  const bool is_other_bar = stepped_input("##bar", bar, 1, "bar %.0f");
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(width * 0.55F);
  // Beats past the bar's end lead into the next, from which the same number would lead further.
  static std::int64_t bar_at_first = 0;
  const bool is_other_beat = stepped_input("##beat", place.beat, 0.25, "beat %.4g");
  if (ImGui::IsItemActivated()) bar_at_first = place.bar;
  if (!is_other_bar && !is_other_beat) return false;
  // The beat is shown rounded, and an instant that only changes its bar must not be.
  time = within_limits(to_frames(is_other_beat ? tempo.time_of({bar_at_first, place.beat})
                                               : tempo.time_of({std::llround(bar)}) +
                                                     (time - tempo.time_of({place.bar}))));
  return true;
}

bool TimeFields::length_input(const char* id, LevelTime& length, LevelTime at,
                              std::string_view prefix) const {
  if (shows_frames) return frames_input(id, length, fmt::format("{}%.9g frames", prefix));
  double beats = to_frames(length) / tempo.frames_per_beat(at);
  const char* unit = std::abs(beats - 1) < 1e-4 ? "beat" : "beats";
  if (!stepped_input(id, beats, 0.25, fmt::format("{}%.5g {}", prefix, unit))) return false;
  length = within_limits(beats * tempo.frames_per_beat(at));
  return true;
}

bool TimeFields::instant_field(std::string_view label, LevelTime& time,
                               std::string_view help) const {
  const IdScope scope{label};
  field(label, help);
  return instant_input("##instant", time);
}

bool TimeFields::length_field(std::string_view label, LevelTime& length, LevelTime at,
                              std::string_view help) const {
  const IdScope scope{label};
  field(label, help);
  return length_input("##length", length, at);
}

}  // namespace tutti::studio
