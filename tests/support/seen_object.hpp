#pragma once

#include "shared/timeline/scene.hpp"

namespace tutti {

// An object of a scene together with its look, which outlives the scene.
struct SeenObject : SceneObject, SceneLook {};

inline SeenObject seen_in(const Scene& scene, const SceneObject& object) {
  return {object, scene.look_of(object)};
}

}  // namespace tutti
