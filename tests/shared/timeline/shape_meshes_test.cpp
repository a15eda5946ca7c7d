#include "shared/timeline/exact/shape_meshes.hpp"

#include <gtest/gtest.h>

namespace tutti {
namespace {

double area_of(const CatalogueShape& shape) {
  const Mesh mesh = catalogue_mesh(shape);
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    area +=
        std::abs(cross(mesh.vertices[b] - mesh.vertices[a], mesh.vertices[c] - mesh.vertices[a]));
  }
  return area / 2;
}

bool covers(const CatalogueShape& shape, Vec2 point, float radius = 1e-4F) {
  return touches({point, radius}, catalogue_mesh(shape), {});
}

std::vector<CatalogueShape> whole_forms() {
  std::vector<CatalogueShape> forms{
      {ShapeForm::square}, {ShapeForm::circle}, {ShapeForm::right_triangle}, {ShapeForm::triangle}};
  for (std::uint8_t sides = 5; sides <= 32; ++sides) forms.push_back({ShapeForm::polygon, sides});
  return forms;
}

TEST(Catalogue, FormsHaveTheirKnownAreas) {
  EXPECT_NEAR(area_of({ShapeForm::square}), 1, 1e-6);
  EXPECT_NEAR(area_of({ShapeForm::right_triangle}), 0.5, 1e-6);
  EXPECT_NEAR(area_of({ShapeForm::triangle}), 0.4330127, 1e-6);
  EXPECT_NEAR(area_of({ShapeForm::polygon, 6}), 0.6495191, 1e-6);
  EXPECT_NEAR(area_of({ShapeForm::circle}), 0.7803613, 1e-6);
  EXPECT_EQ(catalogue_mesh({}).triangles.size(), 2);
}

TEST(Catalogue, EveryFormIsCentredAndItsLongerSideFillsTheBox) {
  for (const CatalogueShape& form : whole_forms()) {
    Vec2 low;
    Vec2 high;
    for (const Vec2 v : catalogue_mesh(form).vertices) {
      low = {min_of(low.x, v.x), min_of(low.y, v.y)};
      high = {max_of(high.x, v.x), max_of(high.y, v.y)};
    }
    EXPECT_NEAR(length(low + high), 0, 1e-6);
    EXPECT_NEAR(max_of(high.x, high.y), 0.5, 1e-6);
  }
}

TEST(Catalogue, TheTrianglePointsUpAndTheRightOneFillsTheBottomLeft) {
  EXPECT_TRUE(covers({ShapeForm::triangle}, {0, 0.43F}));
  EXPECT_FALSE(covers({ShapeForm::triangle}, {0, 0.44F}));
  EXPECT_TRUE(covers({ShapeForm::triangle}, {0.49F, -0.43F}));
  EXPECT_TRUE(covers({ShapeForm::right_triangle}, {-0.4F, -0.4F}));
  EXPECT_FALSE(covers({ShapeForm::right_triangle}, {0.1F, 0.1F}));
}

TEST(Catalogue, TheHoleOfARingIsSafe) {
  const CatalogueShape ring{.form = ShapeForm::circle, .thickness = 0.25F};
  EXPECT_FALSE(covers(ring, {0, 0}, 0.37F));
  EXPECT_TRUE(covers(ring, {0, 0}, 0.38F));
  EXPECT_TRUE(covers(ring, {0.45F, 0}));
}

TEST(Catalogue, AHoleIsCentredOnTheMeanOfTheCorners) {
  const CatalogueShape outline{.form = ShapeForm::triangle, .thickness = 0.9F};
  EXPECT_FALSE(covers(outline, {0, -0.1443F}, 0.028F));
  EXPECT_TRUE(covers(outline, {0, 0}));
}

TEST(Catalogue, ASectorRunsClockwiseFromItsStart) {
  CatalogueShape quarter{.form = ShapeForm::circle, .sector = 0.25F};
  EXPECT_TRUE(covers(quarter, {0.2F, 0.2F}));
  EXPECT_FALSE(covers(quarter, {-0.2F, 0.2F}));
  EXPECT_FALSE(covers(quarter, {0.2F, -0.2F}));
  quarter.sector_start = 0.25F;
  EXPECT_FALSE(covers(quarter, {0.2F, 0.2F}));
  EXPECT_TRUE(covers(quarter, {0.2F, -0.2F}));
}

TEST(Catalogue, ASectorKeepsItsShareOfTheCircle) {
  for (int share = 0; share <= 32; ++share) {
    const float sector = static_cast<float>(share) / 32;
    EXPECT_NEAR(area_of({.form = ShapeForm::circle, .sector = sector}), 0.7803613 * sector, 1e-5);
  }
}

TEST(Catalogue, ARingIsItsFormLessASmallerOne) {
  for (CatalogueShape form : whole_forms()) {
    const double filled = area_of(form);
    form.thickness = 1.0F / 32;
    EXPECT_NEAR(area_of(form), filled * (1 - 31.0 * 31 / 1024), 1e-5);
  }
}

TEST(Catalogue, AShapeAndItsInverseMakeUpThatSectorOfTheBox) {
  for (CatalogueShape shape : whole_forms()) {
    for (const float sector : {1.0F, 0.75F, 0.5F, 0.125F}) {
      for (const float thickness : {1.0F, 0.25F}) {
        shape = {shape.form, shape.sides, sector, 0.25F, thickness, false};
        const double upright = area_of(shape);
        shape.inverted = true;
        EXPECT_NEAR(upright + area_of(shape), sector, 1e-5) << int{shape.sides} << " sides";
      }
    }
  }
}

TEST(Catalogue, AnInvertedRingKeepsASolidCore) {
  const CatalogueShape shape{.form = ShapeForm::circle, .thickness = 0.5F, .inverted = true};
  EXPECT_TRUE(covers(shape, {0, 0}));
  EXPECT_FALSE(covers(shape, {0.375F, 0}, 0.12F));
  EXPECT_TRUE(covers(shape, {0.49F, 0.49F}));
}

TEST(Catalogue, NothingIsLeftOfAnInvertedSquareOrOfNoThickness) {
  EXPECT_EQ(catalogue_mesh({.inverted = true}), Mesh{});
  EXPECT_EQ(catalogue_mesh({.form = ShapeForm::circle, .thickness = 0}), Mesh{});
}

}  // namespace
}  // namespace tutti
