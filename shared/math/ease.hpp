#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tutti {

// The numbers are stored in packed levels, and the first 29 are Bullet Hero's too.
// clang-format off
enum class EaseKind : std::uint8_t {
  linear, constant,
  in_sine, out_sine, in_out_sine,
  in_quad, out_quad, in_out_quad,
  in_cubic, out_cubic, in_out_cubic,
  in_quart, out_quart, in_out_quart,
  in_quint, out_quint, in_out_quint,
  in_expo, out_expo, in_out_expo,
  in_circ, out_circ, in_out_circ,
  in_back, out_back, in_out_back,
  in_elastic, out_elastic, in_out_elastic,
  in_bounce, out_bounce, in_out_bounce,
  bezier,
};
// clang-format on

// Those with a name: all but `bezier`.
inline constexpr int kNamedEases = static_cast<int>(EaseKind::bezier);

struct Ease {
  EaseKind kind = EaseKind::linear;
  std::array<float, 4> handles{};  // x1, y1, x2, y2 of a Bézier; zeros for the other kinds.

  friend constexpr bool operator==(const Ease&, const Ease&) = default;
};

// Exactly 0 at or below 0, and exactly 1 at or above 1.
[[nodiscard]] float eased(const Ease& ease, float progress);

// "OutQuad".
[[nodiscard]] std::string_view ease_name(EaseKind kind);
// Also takes "outquad", "easeOutQuad" and "out-quad".
[[nodiscard]] std::optional<EaseKind> find_ease(std::string_view name);

}  // namespace tutti
