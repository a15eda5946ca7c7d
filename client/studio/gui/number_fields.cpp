#include "client/studio/gui/number_fields.hpp"

#include <fmt/format.h>

#include "shared/core/overloaded.hpp"

namespace tutti::studio {
namespace {

using KindNames = std::span<const std::string_view>;

// In the order of each variant's alternatives.
constexpr std::array<std::string_view, 3> kNumberKinds{"Fixed", "Random in a range", "One of two"};
constexpr std::array<std::string_view, 5> kVectorKinds{
    "Fixed", "Random in a box", "Random in a disc", "Random on a line", "One of two"};
constexpr std::array<std::string_view, 5> kColorKinds{"Fixed", "From the theme", "Random channels",
                                                      "Random blend", "One of two"};

bool vector_input(Vec2& vector, const Measure& measure) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = (ImGui::CalcItemWidth() - gap) / 2;
  ImGui::SetNextItemWidth(width);
  const bool is_changed = number_input("##x", vector.x, measure);
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(width);
  return number_input("##y", vector.y, measure) || is_changed;
}

// Ends a value's first row with the button that changes its kind, and gives the kind chosen.
std::optional<std::size_t> choose_kind(KindNames names, std::size_t present, bool shows_name) {
  if (shows_name && ImGui::Button(std::string{names[present]}.c_str(), {ImGui::CalcItemWidth(), 0}))
    ImGui::OpenPopup("kinds");
  ImGui::SameLine();
  if (icon_button("kind", Icon::dice, "Fixed, or rolled anew for each match",
                  shows_name ? kCaution : kQuietInk, false))
    ImGui::OpenPopup("kinds");
  if (!ImGui::BeginPopup("kinds")) return std::nullopt;
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (ImGui::MenuItem(std::string{names[i]}.c_str(), nullptr, i == present) && i != present)
      chosen = i;
  }
  ImGui::EndPopup();
  return chosen;
}

// A change of kind keeps these two, so that it changes as little as it can.
template <class Plain, class Value>
std::pair<Plain, Plain> ends_of(const Value& value, Plain themed = {}) {
  using Ends = std::pair<Plain, Plain>;
  return std::visit(
      [&]<class Kind>(const Kind& held) {
        if constexpr (std::is_same_v<Kind, Plain>) {
          return Ends{held, held};
        } else if constexpr (std::is_same_v<Kind, ThemeColor>) {
          return Ends{themed, themed};
        } else if constexpr (std::is_same_v<Kind, RandomDisc>) {
          return Ends{held.center, held.center};
        } else if constexpr (requires { held.step; }) {
          const auto& [first, second, step] = held;
          return Ends{first, second};
        } else {
          const auto& [first, second] = held;
          return Ends{first, second};
        }
      },
      value);
}

bool step_field(float& step, Measure measure) {
  measure.min = 0;
  measure.max = kExtent.max;
  return number_field("  Step", step, measure,
                      "A roll is rounded down to a multiple of this; 0 leaves it alone");
}

bool color_field(std::string_view label, Color& color) {
  const IdScope scope{label};
  field(label);
  return color_input("##color", color);
}

bool slot_input(ThemeColor& themed, std::span<const Color> theme) {
  const auto swatch = [&](std::size_t slot, float width) {
    const bool is_pressed = ImGui::ColorButton(fmt::format("Slot {}", slot).c_str(),
                                               im(slot < theme.size() ? theme[slot] : kWhite),
                                               ImGuiColorEditFlags_NoDragDrop, {width, 0});
    const Rect box = rect_between(vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax()));
    const Color shown = slot < theme.size() ? theme[slot] : kWhite;
    draw_words(fmt::format("Slot {}", slot), box, shown.r + 2 * shown.g > 1.6F ? kNight : kInk,
               0.5F);
    return is_pressed;
  };
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = (ImGui::CalcItemWidth() - gap) / 2;
  if (swatch(themed.slot, width)) ImGui::OpenPopup("slots");
  ImGui::SameLine(0, gap);
  ImGui::SetNextItemWidth(width);
  bool is_changed = number_input("##alpha", themed.alpha, {0, 1, 0.005F, 1, "alpha %.2f"});
  if (!ImGui::BeginPopup("slots")) return is_changed;
  if (theme.empty()) ImGui::TextUnformatted("Add a theme under Level first.");
  for (std::size_t slot = 0; slot < theme.size(); ++slot) {
    if (slot % 4 != 0) ImGui::SameLine();
    if (!swatch(slot, em(3.4F))) continue;
    themed.slot = static_cast<std::uint8_t>(slot);
    is_changed = true;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return is_changed;
}

}  // namespace

bool number_input(const char* id, float& number, const Measure& measure) {
  float shown = number * measure.shown_per_stored;
  if (!ImGui::DragFloat(id, &shown, measure.speed, measure.min, measure.max, measure.format,
                        ImGuiSliderFlags_AlwaysClamp)) {
    return false;
  }
  number = shown / measure.shown_per_stored;
  return true;
}

bool number_field(std::string_view label, float& number, const Measure& measure,
                  std::string_view help) {
  const IdScope scope{label};
  field(label, help);
  return number_input("##number", number, measure);
}

bool vector_field(std::string_view label, Vec2& vector, const Measure& measure) {
  const IdScope scope{label};
  field(label);
  return vector_input(vector, measure);
}

bool color_input(const char* id, Color& color, bool is_swatch_only) {
  std::array channels{color.r, color.g, color.b, color.a};
  if (!ImGui::ColorEdit4(id, channels.data(), is_swatch_only ? ImGuiColorEditFlags_NoInputs : 0))
    return false;
  for (float& channel : channels) channel = std::round(clamp_to(channel, 0, 1) * 255) / 255;
  color = {channels[0], channels[1], channels[2], channels[3]};
  return true;
}

bool number_value_field(std::string_view label, NumberValue& value, const Measure& measure,
                        std::string_view help) {
  const IdScope scope{label};
  field(label, help, 1);
  auto* plain = std::get_if<float>(&value);
  const bool is_changed = plain != nullptr && number_input("##plain", *plain, measure);
  if (const auto kind = choose_kind(kNumberKinds, value.index(), plain == nullptr)) {
    const auto [low, high] = ends_of<float>(value);
    value = std::array<NumberValue, 3>{low, RandomNumber{low, high}, Either<float>{low, high}}.at(
        *kind);
    return true;
  }
  return std::visit(
      Overloaded{[&](float /*plain*/) { return is_changed; },
                 [&](RandomNumber& range) {
                   return any_changed({number_field("  Least", range.min, measure),
                                       number_field("  Most", range.max, measure),
                                       step_field(range.step, measure)});
                 },
                 [&](Either<float>& either) {
                   return any_changed({number_field("  Either", either.first, measure),
                                       number_field("  Or", either.second, measure)});
                 }},
      value);
}

bool vector_value_field(std::string_view label, VectorValue& value, const Measure& measure,
                        std::string_view help) {
  const IdScope scope{label};
  field(label, help, 1);
  auto* plain = std::get_if<Vec2>(&value);
  const bool is_changed = plain != nullptr && vector_input(*plain, measure);
  if (const auto kind = choose_kind(kVectorKinds, value.index(), plain == nullptr)) {
    const auto [low, high] = ends_of<Vec2>(value);
    value = std::array<VectorValue, 5>{low, RandomRect{low, high}, RandomDisc{mix(low, high, 0.5F)},
                                       RandomLine{low, high}, Either<Vec2>{low, high}}
                .at(*kind);
    return true;
  }
  const auto pair = [&](const char* first_label, Vec2& first, const char* second_label,
                        Vec2& second) {
    return any_changed(
        {vector_field(first_label, first, measure), vector_field(second_label, second, measure)});
  };
  return std::visit(
      Overloaded{[&](Vec2 /*plain*/) { return is_changed; },
                 [&](RandomRect& box) {
                   return any_changed({pair("  Corner", box.first, "  Opposite", box.second),
                                       step_field(box.step, measure)});
                 },
                 [&](RandomDisc& disc) {
                   return any_changed({vector_field("  Centre", disc.center, measure),
                                       number_field("  Radius", disc.radius, kExtent)});
                 },
                 [&](RandomLine& line) {
                   return any_changed({pair("  From", line.from, "  To", line.to),
                                       step_field(line.step, measure)});
                 },
                 [&](Either<Vec2>& either) {
                   return pair("  Either", either.first, "  Or", either.second);
                 }},
      value);
}

bool color_value_field(std::string_view label, ColorValue& value, std::span<const Color> theme,
                       std::string_view help) {
  const IdScope scope{label};
  field(label, help, 1);
  auto* plain = std::get_if<Color>(&value);
  auto* themed = std::get_if<ThemeColor>(&value);
  const bool is_changed = (plain != nullptr && color_input("##plain", *plain)) ||
                          (themed != nullptr && slot_input(*themed, theme));
  if (const auto kind =
          choose_kind(kColorKinds, value.index(), plain == nullptr && themed == nullptr)) {
    const bool has_slot = themed != nullptr && themed->slot < theme.size();
    const auto [low, high] = ends_of<Color>(value, has_slot ? theme[themed->slot] : kWhite);
    value = std::array<ColorValue, 5>{low, ThemeColor{}, RandomChannels{low, high},
                                      RandomBlend{low, high}, Either<Color>{low, high}}
                .at(*kind);
    return true;
  }
  const auto pair = [](const char* first_label, Color& first, const char* second_label,
                       Color& second) {
    return any_changed({color_field(first_label, first), color_field(second_label, second)});
  };
  return std::visit(
      Overloaded{
          [&](RandomChannels& range) { return pair("  Least", range.min, "  Most", range.max); },
          [&](RandomBlend& blend) { return pair("  From", blend.from, "  To", blend.to); },
          [&](Either<Color>& either) {
            return pair("  Either", either.first, "  Or", either.second);
          },
          [&](auto& /*shown_already*/) { return is_changed; }},
      value);
}

}  // namespace tutti::studio
