#pragma once

#include "client/render/scene_renderer.hpp"
#include "protocol/session/ready_level.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {

// A level on a screen. It has a timeline of its own, so drawing never touches a match's.
struct LevelView {
  LevelView(const ReadyLevel& level, Seed seed, Fonts& fonts)
      : id(level.loaded.id),
        timeline(level.baked, seed),
        renderer(level.baked, *level.loaded.media, fonts) {}

  [[nodiscard]] const Level& level() const { return timeline.baked().level(); }

  LevelId id;
  Timeline timeline;
  SceneRenderer renderer;
};

}  // namespace tutti
