#include <algorithm>
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "shared/core/random.hpp"
#include "shared/math/ease.hpp"
#include "shared/math/mesh.hpp"
#include "shared/math/trig.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

constexpr double kEaseTolerance = 2e-6;
constexpr double kExactPi = 3.14159265358979323846;

// A row's name is that of an ease, or "bezier(x1 y1 x2 y2)".
Ease ease_of_row(const std::string& name) {
  if (!name.starts_with("bezier(")) return {find_ease(name).value()};
  Ease ease{EaseKind::bezier};
  std::istringstream handles{name.substr(name.find('(') + 1)};
  for (float& handle : ease.handles) handles >> handle;
  return ease;
}

TEST(Ease, MatchesTheTableOfValues) {
  const auto path = outside_data("easings.tsv");
  if (!path) GTEST_SKIP() << "easings.tsv is not beside the checkout";
  std::ifstream table{*path};
  int rows = 0;
  for (std::string line; std::getline(table, line);) {
    if (line.starts_with('#') || line.starts_with("ease\t")) continue;
    const std::string name = line.substr(0, line.find('\t'));
    std::istringstream values{line.substr(name.size())};
    for (int column = 0; column <= 20; ++column) {
      double expected = 0;
      ASSERT_TRUE(values >> expected) << name;
      EXPECT_NEAR(eased(ease_of_row(name), static_cast<float>(column / 20.0)), expected,
                  kEaseTolerance)
          << name << " at " << column / 20.0;
    }
    ++rows;
  }
  EXPECT_GE(rows, kNamedEases);
}

// A family's In curve from its textbook formula, in double precision and with libm.
double textbook_in(int family, bool paired, double u) {
  const double pull = paired ? 1.70158 * 1.525 : 1.70158;
  const double phase = paired ? (10 * u - 11.125) / 4.5 : (10 * u - 10.75) / 3;
  switch (family) {
    case 0: return 1 - std::cos(kExactPi * u / 2);
    case 5: return std::exp2(10 * u - 10);
    case 6: return 1 - std::sqrt(1 - u * u);
    case 7: return (pull + 1) * u * u * u - pull * u * u;
    case 8: return -std::exp2(10 * u - 10) * std::sin(2 * kExactPi * phase);
    default: return std::pow(u, family + 1);
  }
}

double textbook_ease(int number, double u) {
  const int family = number / 3;
  if (number % 3 == 0) return textbook_in(family, false, u);
  if (number % 3 == 1) return 1 - textbook_in(family, false, 1 - u);
  if (u < 0.5) return textbook_in(family, true, 2 * u) / 2;
  return 1 - textbook_in(family, true, 2 - 2 * u) / 2;
}

TEST(Ease, FollowsTheTextbookFormulasAllAlong) {
  for (int number = 0; number < 27; ++number) {
    const auto kind = static_cast<EaseKind>(number + static_cast<int>(EaseKind::in_sine));
    double worst = 0;
    for (int step = 1; step < 10'000; ++step) {
      const float u = static_cast<float>(step) / 10'000;
      worst = std::max(worst, std::abs(eased({kind}, u) - textbook_ease(number, u)));
    }
    EXPECT_LT(worst, kEaseTolerance) << ease_name(kind);
  }
}

TEST(Ease, BounceTouchesItsEndBetweenEverLowerArcs) {
  const Ease bounce{EaseKind::out_bounce};
  for (const float landing : {1.0F, 2.0F, 2.5F}) {
    EXPECT_NEAR(eased(bounce, landing / 2.75F), 1, kEaseTolerance);
  }
  EXPECT_NEAR(eased(bounce, 1.5F / 2.75F), 0.75, kEaseTolerance);
  EXPECT_NEAR(eased(bounce, 2.25F / 2.75F), 0.9375, kEaseTolerance);
  EXPECT_NEAR(eased({EaseKind::in_bounce}, 0.5F), 0.234375, kEaseTolerance);
  EXPECT_NEAR(eased({EaseKind::in_out_bounce}, 0.25F), 0.1171875, kEaseTolerance);
}

TEST(Ease, ABezierPassesThroughThePointsOfItsCurve) {
  const Ease ease{EaseKind::bezier, {0.25F, -0.5F, 0.75F, 2}};
  for (int step = 1; step < 16; ++step) {
    const double t = step / 16.0;
    const double first = 3 * (1 - t) * (1 - t) * t;
    const double second = 3 * (1 - t) * t * t;
    const auto x = static_cast<float>(first * 0.25 + second * 0.75 + t * t * t);
    EXPECT_NEAR(eased(ease, x), first * -0.5 + second * 2 + t * t * t, kEaseTolerance);
  }
}

TEST(Ease, IsExactAtBothEnds) {
  for (int number = 0; number <= kNamedEases; ++number) {
    const Ease ease{static_cast<EaseKind>(number), {0.3F, -1, 0.6F, 2}};
    EXPECT_EQ(eased(ease, 0), 0) << ease_name(ease.kind);
    EXPECT_EQ(eased(ease, 1), 1) << ease_name(ease.kind);
  }
}

TEST(Ease, IsFoundByAnyUsualSpelling) {
  for (const char* name : {"OutQuad", "outquad", "easeOutQuad", "out-quad", "OUT_QUAD"}) {
    EXPECT_EQ(find_ease(name), EaseKind::out_quad) << name;
  }
  EXPECT_EQ(find_ease("OutQuadd"), std::nullopt);
  EXPECT_EQ(find_ease(""), std::nullopt);
}

TEST(Trig, HeadingIsAccurateForAThousandTurns) {
  EXPECT_EQ(heading(0), (Vec2{1, 0}));
  Random random{1};
  double worst = 0;
  for (int i = 0; i < 200'000; ++i) {
    const float angle = random.between(-1, 1) * (i % 2 == 0 ? 7 : 2000 * kPi);
    const Vec2 found = heading(angle);
    worst = std::max({worst, std::abs(found.x - std::cos(double{angle})),
                      std::abs(found.y - std::sin(double{angle}))});
  }
  EXPECT_LT(worst, 2e-7);
}

TEST(Trig, HeadingKeepsItsLengthAtAbsurdAngles) {
  for (const float angle : {1e7F, -1e12F, 1e30F, 3.4e38F}) {
    EXPECT_NEAR(length(heading(angle)), 1, 1e-6) << angle;
  }
}

TEST(Trig, PowersOfTwoAreAccurateAndWholeOnesExact) {
  for (int whole = -126; whole <= 127; ++whole) {
    EXPECT_EQ(two_to_the(static_cast<float>(whole)), std::ldexp(1.0F, whole));
  }
  for (int step = -2000; step <= 2000; ++step) {
    const float exponent = static_cast<float>(step) / 100;
    EXPECT_NEAR(two_to_the(exponent) / std::exp2(double{exponent}), 1, 3e-7) << exponent;
  }
}

TEST(Affine, AProductAppliesTheRightFactorFirst) {
  const Affine quarter_turn{{0, 1}, {-1, 0}, {0, 0}};
  const Affine shift{.origin = {2, 0}};
  EXPECT_EQ((quarter_turn * shift).point({1, 0}), (Vec2{0, 3}));
  EXPECT_EQ((shift * quarter_turn).point({1, 0}), (Vec2{2, 1}));
}

Mesh lower_left_half() { return {{{-0.5F, -0.5F}, {0.5F, -0.5F}, {-0.5F, 0.5F}}, {{0, 1, 2}}}; }

constexpr Affine kTenWide{{10, 0}, {0, 10}, {0, 0}};

TEST(Touches, TheInsideAnEdgeAndACornerAllCount) {
  const Mesh triangle = lower_left_half();
  EXPECT_TRUE(touches({{-2, -2}, 0.1F}, triangle, kTenWide));
  EXPECT_TRUE(touches({{0, -5.9F}, 1}, triangle, kTenWide));
  EXPECT_FALSE(touches({{0, -6.1F}, 1}, triangle, kTenWide));
  EXPECT_TRUE(touches({{-5.7F, -5.7F}, 1}, triangle, kTenWide));
  EXPECT_FALSE(touches({{-5.72F, -5.72F}, 1}, triangle, kTenWide));
  EXPECT_TRUE(touches({{0, 0}, 100}, triangle, kTenWide));
}

TEST(Touches, TheEmptyPartOfTheBoxIsSafe) {
  EXPECT_TRUE(touches({{0.7F, 0.7F}, 1}, lower_left_half(), kTenWide));
  EXPECT_FALSE(touches({{0.72F, 0.72F}, 1}, lower_left_half(), kTenWide));
}

TEST(Touches, AMirroredBoxMirrorsTheShape) {
  const Affine mirrored{{-10, 0}, {0, 10}, {0, 0}};
  EXPECT_TRUE(touches({{4, 2}, 0.1F}, lower_left_half(), mirrored));
  EXPECT_FALSE(touches({{-4, 2}, 0.1F}, lower_left_half(), mirrored));
}

TEST(Touches, ABoxWithNoAreaTouchesNothing) {
  EXPECT_FALSE(touches({{0, 0}, 1}, lower_left_half(), {{10, 0}, {0, 0}, {0, 0}}));
}

}  // namespace
}  // namespace tutti
