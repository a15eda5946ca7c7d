#pragma once

#include <gtest/gtest.h>

#include "shared/level/validate.hpp"
#include "shared/level_io/import/afterbeat/import.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/support/seen_object.hpp"

namespace tutti {

// An Afterbeat file, imported and ready to be sampled by seconds and ids.
class ImportedPlay {
 public:
  explicit ImportedPlay(std::string_view text, std::string_view metadata = "{}")
      : level_(std::make_shared<Level>(import_valid(text, metadata, found_))),
        baked_(std::make_shared<BakedLevel>(level_)) {}

  [[nodiscard]] const Level& level() const { return *level_; }
  [[nodiscard]] Timeline timeline(std::uint32_t seed = 1) const { return {baked_, Seed{seed}}; }
  [[nodiscard]] LevelTime time(double seconds) const { return from_seconds(seconds, level_->fps); }
  [[nodiscard]] Scene scene(double seconds) const { return timeline().sample(time(seconds)); }

  [[nodiscard]] std::map<std::string, SeenObject> live(double seconds,
                                                       std::uint32_t seed = 1) const {
    std::map<std::string, SeenObject> objects;
    Timeline seeded = timeline(seed);
    const Scene& scene = seeded.sample(time(seconds));
    for (const SceneObject& object : scene.objects) {
      objects[instance_id(baked_->instances(), object.instance)] = seen_in(scene, object);
    }
    return objects;
  }

  [[nodiscard]] const Instance& instance(const std::string& id) const {
    const auto place = std::ranges::find(level_->objects, id, &Object::id);
    return baked_->instances()[std::distance(level_->objects.begin(), place)];
  }

  [[nodiscard]] std::vector<std::string> warnings() const {
    std::vector<std::string> messages;
    messages.reserve(found_.warnings.size());
    for (const Diagnostic& warning : found_.warnings) messages.push_back(warning.message);
    return messages;
  }

 private:
  static Level import_valid(std::string_view text, std::string_view metadata, Diagnostics& found) {
    const JsonDocument document = JsonDocument::parse(text, found).value();
    const JsonDocument about = JsonDocument::parse(metadata, found).value();
    Level level = import_afterbeat(document.root(), about.root(), found);
    validate(level, found);
    if (!found.errors.empty()) {
      throw std::runtime_error{found.errors[0].path + ": " + found.errors[0].message};
    }
    return level;
  }

  Diagnostics found_;
  std::shared_ptr<const Level> level_;
  std::shared_ptr<const BakedLevel> baked_;
};

}  // namespace tutti
