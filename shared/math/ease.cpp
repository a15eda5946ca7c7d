#include "shared/math/ease.hpp"

#include <string>

#include "shared/math/trig.hpp"

namespace tutti {
namespace {

// clang-format off
constexpr std::array<std::string_view, kNamedEases + 1> kEaseNames{
    "Linear", "Constant",
    "InSine", "OutSine", "InOutSine",
    "InQuad", "OutQuad", "InOutQuad",
    "InCubic", "OutCubic", "InOutCubic",
    "InQuart", "OutQuart", "InOutQuart",
    "InQuint", "OutQuint", "InOutQuint",
    "InExpo", "OutExpo", "InOutExpo",
    "InCirc", "OutCirc", "InOutCirc",
    "InBack", "OutBack", "InOutBack",
    "InElastic", "OutElastic", "InOutElastic",
    "InBounce", "OutBounce", "InOutBounce",
    "Bezier"};
// clang-format on

enum class Family { sine, quad, cubic, quart, quint, expo, circ, back, elastic, bounce };
enum class Form { in, out, in_out };

float bounce_out(float u) {
  const auto arc = [u](float middle, float height) {
    return 7.5625F * (u - middle) * (u - middle) + height;
  };
  if (u < 1 / 2.75F) return arc(0, 0);
  if (u < 2 / 2.75F) return arc(1.5F / 2.75F, 0.75F);
  if (u < 2.5F / 2.75F) return arc(2.25F / 2.75F, 0.9375F);
  return arc(2.625F / 2.75F, 0.984375F);
}

// The family's In curve, from which its other two forms are made.
float in_curve(Family family, Form form, float u) {
  const bool paired = form == Form::in_out;
  switch (family) {
    case Family::sine: return 1 - heading(u * (kPi / 2)).x;
    case Family::quad: return u * u;
    case Family::cubic: return u * u * u;
    case Family::quart: return (u * u) * (u * u);
    case Family::quint: return (u * u) * (u * u) * u;
    case Family::expo: return two_to_the(10 * (u - 1));
    case Family::circ: return 1 - std::sqrt((1 - u) * (1 + u));
    case Family::back: {
      const float pull = paired ? 1.70158F * 1.525F : 1.70158F;
      return u * u * ((pull + 1) * u - pull);
    }
    case Family::elastic: {
      const float x = 10 * (u - 1);
      const float phase = paired ? (x - 1.125F) * (2 * kPi / 4.5F) : (x - 0.75F) * (2 * kPi / 3);
      return -two_to_the(x) * heading(phase).y;
    }
    case Family::bounce: return 1 - bounce_out(1 - u);
  }
  return u;
}

double bezier_axis(double first, double second, double t) {
  const double rest = 1 - t;
  return 3 * rest * t * (rest * first + t * second) + t * t * t;
}

// Bisects in double: where the curve is nearly vertical, a float cannot place t closely enough.
float bezier(const std::array<float, 4>& handles, float u) {
  double t = 0.5;
  double stride = 0.25;
  for (int halving = 0; halving < 26; ++halving) {
    const double x = bezier_axis(handles[0], handles[2], t);
    if (x == u) break;
    t += x < u ? stride : -stride;
    stride *= 0.5;
  }
  return static_cast<float>(bezier_axis(handles[1], handles[3], t));
}

std::string letters_in_lower_case(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (c == '-' || c == '_' || c == ' ') continue;
    letters += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return letters;
}

}  // namespace

float eased(const Ease& ease, float progress) {
  if (progress <= 0) return 0;
  if (progress >= 1) return 1;
  if (ease.kind == EaseKind::linear) return progress;
  if (ease.kind == EaseKind::constant) return 0;
  if (ease.kind == EaseKind::bezier) return bezier(ease.handles, progress);

  const int number = static_cast<int>(ease.kind) - static_cast<int>(EaseKind::in_sine);
  const auto family = static_cast<Family>(number / 3);
  const auto form = static_cast<Form>(number % 3);
  if (form == Form::in) return in_curve(family, form, progress);
  if (form == Form::out) return 1 - in_curve(family, form, 1 - progress);
  if (progress < 0.5F) return in_curve(family, form, 2 * progress) * 0.5F;
  return 1 - in_curve(family, form, 2 - 2 * progress) * 0.5F;
}

std::string_view ease_name(EaseKind kind) { return kEaseNames.at(static_cast<std::size_t>(kind)); }

std::optional<EaseKind> find_ease(std::string_view name) {
  for (int i = 0; i < kNamedEases; ++i) {
    if (name == kEaseNames[i]) return static_cast<EaseKind>(i);
  }
  std::string wanted = letters_in_lower_case(name);
  if (wanted.starts_with("ease")) wanted.erase(0, 4);
  for (int i = 0; i < kNamedEases; ++i) {
    if (wanted == letters_in_lower_case(kEaseNames[i])) return static_cast<EaseKind>(i);
  }
  return std::nullopt;
}

}  // namespace tutti
