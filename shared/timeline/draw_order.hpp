#pragma once

#include "shared/timeline/scene.hpp"

namespace tutti {

// Puts a scene's objects in the order of drawing: by layer, then by file order. Neither ever
// changes, so the level is ranked once, and a frame only notes which ranks are drawn.
class DrawOrder {
 public:
  struct Entry {
    std::uint32_t rank = 0;
    std::uint32_t object = 0;  // Its place in Scene::objects.
  };

  explicit DrawOrder(std::span<const Instance> instances);

  [[nodiscard]] std::uint32_t rank_of(InstanceIndex instance) const { return ranks_[instance]; }
  // The first rank above layer 0.
  [[nodiscard]] std::uint32_t foreground() const { return foreground_; }
  // Those that are drawn, from the back. It holds until the next call.
  std::span<const Entry> sort(std::span<const SceneObject> objects);

 private:
  std::vector<std::uint32_t> ranks_;  // By instance.
  std::uint32_t foreground_ = 0;
  std::vector<std::uint64_t> drawn_;    // A bit for each rank; all clear between calls.
  std::vector<std::uint32_t> objects_;  // By rank.
  std::vector<Entry> sorted_;
};

}  // namespace tutti
