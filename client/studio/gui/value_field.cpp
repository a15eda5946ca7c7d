#include "client/studio/gui/value_field.hpp"

#include "client/studio/gui/number_fields.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/core/text.hpp"
#include "shared/level/unused.hpp"
#include "shared/level_json/level_schema.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

std::string_view help_for(std::string_view track) {
  static const std::map<std::string_view, std::string_view> helps{
      {"position",
       "From the parent, or from the middle of the world. The usual view is 17.8 wide and 10 high, "
       "with up as +y."},
      {"rotation", "Counter-clockwise. 720° is two turns."},
      {"scale", "Multiplies the size, and reaches the children too."},
      {"size", "Does not reach children."},
      {"anchor_min",
       "Where in its parent's box it is tied: 0, 0 is the bottom left. If the two anchors differ "
       "it stretches with the parent."},
      {"anchor_max", "The other corner of the anchor."},
      {"pivot", "The point of the box that it turns about: 0, 0 is the bottom left."},
      {"font_size", "In units of the world."},
      {"fill", "The share of the text that is written."},
      {"appearing", "The share of the text that is hidden behind the mask."},
      {"zoom", "The height of the view."},
      {"control", "Off takes the controls from the players."},
      {"collision", "Off lets nothing hurt."},
      {"screen_limit", "The shapes of window that may show the level without bars."}};
  const auto found = helps.find(track);
  return found != helps.end() ? found->second : "";
}

std::span<const Color> slots_at(const Level& stage, LevelTime time) {
  if (stage.theme.empty()) return {};
  return stage.themes.at(segment_at(stage.theme, time).from->value);
}

// A click adds a point or takes the nearest; the right button deletes it.
bool curve_field(std::string_view label, Curve& curve) {
  const IdScope scope{label};
  field(label, "Click to add a point, drag to move it, right-click to delete it");
  const Rect box{vec(ImGui::GetCursorScreenPos()),
                 {ImGui::CalcItemWidth(), em(curve.empty() ? 1.3F : 5)}};
  claim_area("curve", box);
  const Curve before = curve;
  const Vec2 offset = pointer() - box.corner;
  const auto hundredths = [](float share) { return std::round(clamp_to(share, 0, 1) * 100) / 100; };
  const Vec2 point{hundredths(offset.x / box.size.x), hundredths(1 - offset.y / box.size.y)};
  const auto nearest =
      std::ranges::min_element(curve, {}, [&](Vec2 other) { return std::abs(other.x - point.x); });
  const bool is_near = nearest != curve.end() && std::abs(nearest->x - point.x) < 0.06F;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && is_near) {
    curve.erase(nearest);
  } else if (ImGui::IsItemClicked() && curve.empty()) {
    curve = {{0, 0}, {1, 1}};
  } else if (ImGui::IsItemClicked() && !is_near) {
    curve.push_back(point);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) &&
             !curve.empty()) {
    *nearest = point;
  }
  std::ranges::stable_sort(curve, {}, &Vec2::x);

  fill_box(box, kField, em(0.28F));
  if (curve.empty()) draw_words("unused", box, kQuietInk, 0.5F);
  std::vector<ImVec2> path;
  for (const Vec2 each : curve) {
    path.push_back(im(box.corner + Vec2{each.x, 1 - each.y} * box.size));
    draw_disc(vec(path.back()), em(0.2F), kInk);
  }
  draw_path(path, kAccent, 1.5F);
  return curve != before;
}

bool ratio_field(std::string_view label, Ratio& ratio) {
  Vec2 sides{ratio.width, ratio.height};
  if (!vector_field(label, sides, {0.01F, 1000, 0.05F})) return false;
  ratio = {sides.x, sides.y};
  return true;
}

// Each call draws the rows for one kind of value.
struct ValueRows {
  TrackRef track;
  const Level& stage;
  std::span<const Color> slots;
  std::string label;
  std::string_view help;

  bool operator()(NumberValue& value) const {
    return number_value_field(label, value, info_of(track).name == "rotation" ? kAngle : Measure{},
                              help);
  }
  bool operator()(VectorValue& value) const { return vector_value_field(label, value, {}, help); }
  bool operator()(ColorValue& value) const { return color_value_field(label, value, slots); }
  bool operator()(bool& is_on) const { return check_field(label, is_on, help); }

  bool operator()(Paint& paint) const {
    constexpr std::array<std::array<std::string_view, 4>, 6> kParts{
        {{"Color"},
         {"  Bottom", "  Top"},
         {"  Left", "  Right"},
         {"  Bottom left", "  Bottom right", "  Top left", "  Top right"},
         {"  From", "  To"},
         {"  Centre", "  Rim"}}};
    const std::size_t used = colors_in(paint.layout);
    const bool is_flat = paint.layout == PaintLayout::flat;
    bool is_changed = is_flat && color_value_field(label, paint.colors[0], slots);
    if (choice_field(is_flat ? "  Gradient" : label, paint.layout, kNamesOf<PaintLayout>)) {
      std::ranges::fill(std::span{paint.colors}.subspan(used), paint.colors[0]);
      return true;
    }
    for (std::size_t part = 0; part < used && !is_flat; ++part) {
      is_changed |= color_value_field(kParts.at(static_cast<std::size_t>(paint.layout)).at(part),
                                      paint.colors.at(part), slots);
    }
    if (paint.layout == PaintLayout::angled)
      is_changed |= number_field("  Angle", paint.angle, kAngle);
    if (paint.layout >= PaintLayout::angled)
      is_changed |= number_field("  Length", paint.length, {0.01F, 100, 0.01F});
    return is_changed;
  }

  bool operator()(Uv& uv) const {
    return any_changed({vector_field("UV tiling", uv.tiling), vector_field("  Offset", uv.offset)});
  }

  bool operator()(FontSize& size) const {
    return any_changed({number_value_field(label, size.max, kExtent, help),
                        check_field("  Shrink to fit", size.automatic),
                        size.automatic && number_value_field("  Smallest", size.min, kExtent)});
  }

  bool operator()(Fill& fill) const {
    return any_changed({number_field(label, fill.share, kShare, help),
                        choice_field("  Direction", fill.direction, kNamesOf<FillDirection>)});
  }

  bool operator()(Appearing& appearing) const {
    return any_changed({number_field(label, appearing.share, kShare, help),
                        choice_field("  Mode", appearing.mode, kNamesOf<AppearingMode>)});
  }

  bool operator()(Shake& shake) const {
    return any_changed({number_field(label, shake.intensity), number_field("  Speed", shake.speed),
                        number_field("  Sideways", shake.x), number_field("  Upwards", shake.y)});
  }

  bool operator()(ScreenLimit& limit) const {
    return any_changed({check_field(label, limit.limited, help),
                        limit.limited && ratio_field("  Narrowest", limit.min),
                        limit.limited && ratio_field("  Widest", limit.max)});
  }

  bool operator()(std::string& theme) const {
    field(label,
          "It holds from the playhead on. Give its key an ease to blend into it. Themes are made "
          "under Level.");
    if (!begin_words_combo("##theme", theme.empty() ? "None" : printable(theme))) return false;
    bool is_changed = false;
    for (const auto& [name, colors] : stage.themes) {
      if (!words_choice(printable(name), name == theme)) continue;
      theme = name;
      is_changed = true;
    }
    ImGui::EndCombo();
    return is_changed;
  }

  bool operator()(PostValue& value) const {
    bool is_changed = ImGui::Checkbox(label.c_str(), &value.enabled);
    const PostEffectSpec& effect = spec_of(static_cast<PostEffect>(track.index));
    for (std::size_t i = 0; i < effect.parameters.size() && value.enabled; ++i) {
      const PostParameterSpec& spec = effect.parameters[i];
      const std::string name = title_of(spec.name);
      const Measure measure{spec.min, spec.max, min_of((spec.max - spec.min) / 200, 0.5F)};
      is_changed |= std::visit(
          Overloaded{[&](NumberValue& number) { return number_value_field(name, number, measure); },
                     [&](VectorValue& vector) { return vector_value_field(name, vector, measure); },
                     [&](ColorValue& color) { return color_value_field(name, color, slots); },
                     [&](bool& is_on) { return check_field(name, is_on); },
                     [&](Curve& curve) { return curve_field(name, curve); }},
          value.parameters[i]);
    }
    return is_changed;
  }

  bool operator()(Checkpoint& checkpoint) const {
    return any_changed(
        {text_field("Checkpoint", checkpoint.name, "Its name"),
         vector_value_field("  Position", checkpoint.position, {}, "Where players come back"),
         check_field("  Heals", checkpoint.heal, "Refills everyone's lives")});
  }
};

}  // namespace

bool value_field(TrackRef track, KeyValue& value, const Level& stage, LevelTime time) {
  const std::string_view name = info_of(track).name;
  const IdScope scope{name};
  return std::visit(ValueRows{track, stage, slots_at(stage, time), title_of(name), help_for(name)},
                    value);
}

}  // namespace tutti::studio
