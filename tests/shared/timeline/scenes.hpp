#pragma once

#include <gtest/gtest.h>

#include "shared/timeline/timeline.hpp"
#include "tests/support/seen_object.hpp"

// Lets a test state a level as JSON and look at it.
namespace tutti {

// `fields` are those of a level of 600 frames, without the braces. Throws if it is not valid.
std::shared_ptr<const BakedLevel> baked_from(const std::string& fields);

// From the reference evaluator, so the objects are in file order.
Scene scene_at(const std::string& fields, double frame, std::uint32_t seed = 1);

// The last object that is alive, of a level that has nothing but these.
SeenObject last_of(const std::string& objects, double frame = 0, std::uint32_t seed = 1);

// As the reference would list its objects and texts.
Scene in_file_order(const Scene& scene);

testing::AssertionResult is_near(Vec2 found, Vec2 expected);
testing::AssertionResult is_near(Color found, Color expected);
testing::AssertionResult is_near(const Affine& found, const Affine& expected);

}  // namespace tutti
