#include "shared/level/checks/validate_values.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/overloaded.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"

namespace tutti {
namespace {

constexpr const char* kNotFinite = "a number is not finite, or is too large";

bool finite(float number) { return std::isfinite(number); }
bool finite(Vec2 v) { return finite(v.x) && finite(v.y); }

template <class... Numbers>
std::string unless_finite(Numbers... numbers) {
  return (finite(numbers) && ...) ? "" : kNotFinite;
}

// False for NaN too.
bool lies_in(float number, float min, float max) { return number >= min && number <= max; }
bool lies_in(Vec2 v, float min, float max) {
  return lies_in(v.x, min, max) && lies_in(v.y, min, max);
}

std::string unless_share(float number, const char* what) {
  if (lies_in(number, 0, 1)) return {};
  return fmt::format("{} must be from 0 to 1, not {}", what, number);
}

std::string unless_extent(float number, const char* what) {
  return number < 0 ? fmt::format("{} must not be negative", what) : unless_finite(number);
}

template <class Enum>
std::string unless_known(Enum choice, Enum last, const char* what) {
  if (choice <= last) return {};
  return fmt::format("unknown {} number {}", what, static_cast<int>(choice));
}

template <class... Rest>
std::string first_fault(std::string fault, Rest... rest) {
  if constexpr (sizeof...(rest) > 0) {
    if (fault.empty()) return first_fault(std::move(rest)...);
  }
  return fault;
}

// The two values between which every roll lies, a step's rounding aside.
std::pair<float, float> ends_of(const NumberValue& value) {
  return std::visit(Overloaded{[](float v) { return std::pair{v, v}; },
                               [](const RandomNumber& v) { return std::pair{v.min, v.max}; },
                               [](const Either<float>& v) { return std::pair{v.first, v.second}; }},
                    value);
}

std::pair<Vec2, Vec2> ends_of(const VectorValue& value) {
  return std::visit(Overloaded{[](Vec2 v) { return std::pair{v, v}; },
                               [](const RandomLine& v) { return std::pair{v.from, v.to}; },
                               [](const RandomDisc& v) {
                                 const Vec2 reach{v.radius, v.radius};
                                 return std::pair{v.center - reach, v.center + reach};
                               },
                               [](const auto& v) { return std::pair{v.first, v.second}; }},
                    value);
}

std::string fault_in_curve(const Curve& curve) {
  if (!std::ranges::all_of(curve, [](Vec2 point) { return lies_in(point, 0, 1); })) {
    return "a curve's points must be from 0 to 1";
  }
  if (!std::ranges::is_sorted(curve, {}, &Vec2::x)) return "a curve's points must rise in x";
  return fault_in_count(curve.size(), kMaxCurvePoints, "points");
}

std::string fault_in_parameter(const PostParameter& parameter, const PostParameterSpec& spec) {
  if (parameter.index() != spec.fallback.index()) return "this is the wrong kind of value";
  const auto in_range = [&](const auto& value) {
    const auto [low, high] = ends_of(value);
    if (lies_in(low, spec.min, spec.max) && lies_in(high, spec.min, spec.max)) {
      return fault_in(value);
    }
    return fmt::format("it must be from {} to {}", spec.min, spec.max);
  };
  return std::visit(Overloaded{[](bool /*flag*/) { return std::string{}; },
                               [](const Curve& curve) { return fault_in_curve(curve); },
                               [](const ColorValue& color) { return fault_in(color); }, in_range},
                    parameter);
}

std::string unless_utf8(std::string_view text) {
  return is_utf8(text) ? "" : "the text is not valid UTF-8";
}

}  // namespace

std::string fault_in(LevelTime time) {
  constexpr std::int64_t kMaxUnits = kMaxFrames * kUnitsPerFrame;
  if (time.units >= -kMaxUnits && time.units <= kMaxUnits) return {};
  return fmt::format("a time must lie within {} frames of 0", kMaxFrames);
}

std::string fault_in(const Ease& ease) {
  const auto [x1, y1, x2, y2] = ease.handles;
  return first_fault(unless_known(ease.kind, EaseKind::bezier, "ease"),
                     unless_share(x1, "a bezier's x1"), unless_share(x2, "a bezier's x2"),
                     unless_finite(y1, y2));
}

std::string fault_in(Color color) {
  if (lies_in({color.r, color.g}, 0, 1) && lies_in({color.b, color.a}, 0, 1)) return {};
  return "a colour's channels must be from 0 to 1";
}

std::string fault_in(const NumberValue& value) {
  const auto [low, high] = ends_of(value);
  const auto* random = std::get_if<RandomNumber>(&value);
  return first_fault(unless_finite(low, high), unless_extent(random ? random->step : 0, "a step"));
}

std::string fault_in(const VectorValue& value) {
  const auto [low, high] = ends_of(value);
  return first_fault(
      unless_finite(low, high),
      std::visit(Overloaded{[](const RandomRect& v) { return unless_extent(v.step, "a step"); },
                            [](const RandomLine& v) { return unless_extent(v.step, "a step"); },
                            [](const RandomDisc& v) { return unless_extent(v.radius, "a radius"); },
                            [](const auto& /*others*/) { return std::string{}; }},
                 value));
}

std::string fault_in(const ColorValue& value) {
  const auto in_slot = [](const ThemeColor& color) {
    if (color.slot < kThemeSlots) return unless_share(color.alpha, "alpha");
    return fmt::format("a theme slot must be from 0 to {}, not {}", kThemeSlots - 1, color.slot);
  };
  const auto in_pair = [](const auto& pair) {
    const auto& [first, second] = pair;
    return first_fault(fault_in(first), fault_in(second));
  };
  return std::visit(Overloaded{[](Color color) { return fault_in(color); }, in_slot, in_pair},
                    value);
}

std::string fault_in(const Paint& paint) {
  for (const ColorValue& color : paint.colors) {
    if (std::string fault = fault_in(color); !fault.empty()) return fault;
  }
  if (paint.length <= 0) return "a gradient's length must be above 0";
  return first_fault(unless_known(paint.layout, PaintLayout::radial, "gradient"),
                     unless_finite(paint.angle, paint.length));
}

std::string fault_in(const Uv& uv) { return unless_finite(uv.tiling, uv.offset); }

std::string fault_in(const FontSize& size) {
  return first_fault(fault_in(size.min), fault_in(size.max));
}

std::string fault_in(const Fill& fill) {
  return first_fault(unless_share(fill.share, "fill"),
                     unless_known(fill.direction, FillDirection::to_center, "direction"));
}

std::string fault_in(const Appearing& appearing) {
  return first_fault(unless_share(appearing.share, "appearing"),
                     unless_known(appearing.mode, AppearingMode::backward, "mode"));
}

std::string fault_in(const Shake& shake) {
  return unless_finite(shake.intensity, shake.speed, shake.x, shake.y);
}

std::string fault_in(const ScreenLimit& limit) {
  for (const Ratio ratio : {limit.min, limit.max}) {
    if (!(ratio.width > 0 && ratio.height > 0 && std::isnormal(ratio.width / ratio.height))) {
      return "a screen ratio's width and height must be finite and above 0";
    }
  }
  const bool ordered = limit.min.width / limit.min.height <= limit.max.width / limit.max.height;
  return ordered ? "" : "the screen ratio 'min' is wider than 'max'";
}

std::string fault_in(const CatalogueShape& shape) {
  if (shape.form == ShapeForm::polygon &&
      (shape.sides < kMinPolygonSides || shape.sides > kMaxPolygonSides)) {
    return fmt::format("a polygon must have {} to {} sides, not {}", kMinPolygonSides,
                       kMaxPolygonSides, shape.sides);
  }
  return first_fault(unless_known(shape.form, ShapeForm::polygon, "form"),
                     unless_share(shape.sector, "sector"),
                     unless_share(shape.sector_start, "a sector's start"),
                     unless_share(shape.thickness, "thickness"));
}

std::string fault_in(const Mesh& mesh) {
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (lies_in(mesh.vertices[i], -0.5F, 0.5F)) continue;
    return fmt::format("vertex {} lies outside the box from -0.5 to 0.5", i);
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::size_t highest = std::ranges::max(mesh.triangles[i]);
    if (highest < mesh.vertices.size()) continue;
    return fmt::format("triangle {} uses vertex {}, but there are {} vertices, counted from 0", i,
                       highest, mesh.vertices.size());
  }
  return first_fault(fault_in_count(mesh.vertices.size(), kMaxMeshVertices, "vertices"),
                     fault_in_count(mesh.triangles.size(), kMaxMeshTriangles, "triangles"));
}

std::string fault_in(const PostValue& value, PostEffect effect) {
  const std::vector<PostParameterSpec>& specs = spec_of(effect).parameters;
  if (value.parameters.size() != specs.size()) {
    return fmt::format("there are {} parameters, not {}", value.parameters.size(), specs.size());
  }
  for (std::size_t i = 0; i < specs.size(); ++i) {
    const std::string fault = fault_in_parameter(value.parameters[i], specs[i]);
    if (!fault.empty()) return fmt::format("'{}': {}", specs[i].name, fault);
  }
  return {};
}

std::string fault_in_name(std::string_view name) {
  return first_fault(fault_in_count(name.size(), kMaxLevelNameBytes, "bytes"), unless_utf8(name));
}

std::string fault_in_text(std::string_view text) {
  if (text.size() <= kMaxTextCharacters) return unless_utf8(text);
  if (text.size() > kMaxTextBytes) {
    return fmt::format("the text is over the limit of {} characters or {}", kMaxTextCharacters,
                       byte_size(kMaxTextBytes));
  }
  return first_fault(unless_utf8(text),
                     fault_in_count(graphemes(text).size(), kMaxTextCharacters, "characters"));
}

std::string fault_in_count(std::size_t count, std::size_t limit, const char* things) {
  if (count <= limit) return {};
  return fmt::format("there are {} {}, over the limit of {}", count, things, limit);
}

}  // namespace tutti
