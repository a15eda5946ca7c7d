#include "tests/shared/timeline/scenes.hpp"

#include "shared/level_io/load.hpp"
#include "shared/timeline/reference.hpp"

namespace tutti {
namespace {

testing::AssertionResult all_near(const std::vector<float>& found,
                                  const std::vector<float>& expected) {
  const auto close = [](float a, float b) { return std::abs(a - b) < 1e-5F; };
  if (std::ranges::equal(found, expected, close)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << testing::PrintToString(found);
}

std::vector<float> numbers_of(const Affine& m) {
  return {m.x_axis.x, m.x_axis.y, m.y_axis.x, m.y_axis.y, m.origin.x, m.origin.y};
}

}  // namespace

std::shared_ptr<const BakedLevel> baked_from(const std::string& fields) {
  Diagnostics found;
  const auto loaded = parse_level(R"({"tutti": 1, "length": 600, )" + fields + "}", found);
  if (!loaded) throw std::runtime_error(loaded.error().message);
  for (const Diagnostic& warning : found.warnings) {
    if (warning.message.starts_with("unknown")) throw std::runtime_error(warning.message);
  }
  return std::make_shared<BakedLevel>(loaded->level);
}

Scene scene_at(const std::string& fields, double frame, std::uint32_t seed) {
  Scene scene;
  sample_reference(scene, *baked_from(fields), Seed{seed}, frames(frame));
  return scene;
}

SeenObject last_of(const std::string& objects, double frame, std::uint32_t seed) {
  const Scene scene = scene_at(R"("objects": [)" + objects + "]", frame, seed);
  return seen_in(scene, scene.objects.at(scene.objects.size() - 1));
}

testing::AssertionResult is_near(Vec2 found, Vec2 expected) {
  return all_near({found.x, found.y}, {expected.x, expected.y});
}

testing::AssertionResult is_near(Color found, Color expected) {
  return all_near({found.r, found.g, found.b, found.a},
                  {expected.r, expected.g, expected.b, expected.a});
}

testing::AssertionResult is_near(const Affine& found, const Affine& expected) {
  return all_near(numbers_of(found), numbers_of(expected));
}

// Looks and texts are in no promised order either, so they are sorted with their objects.
Scene in_file_order(const Scene& scene) {
  Scene sorted = scene;
  std::ranges::sort(sorted.objects, {}, &SceneObject::instance);
  sorted.texts.clear();
  sorted.looks.clear();
  for (SceneObject& object : sorted.objects) {
    sorted.looks.push_back(scene.look_of(object));
    object.look = static_cast<std::uint32_t>(sorted.looks.size() - 1);
    if (object.text == kNoText) continue;
    sorted.texts.push_back(scene.texts[object.text]);
    object.text = static_cast<std::uint32_t>(sorted.texts.size() - 1);
  }
  return sorted;
}

}  // namespace tutti
