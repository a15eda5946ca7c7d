#include "shared/selftest/scene_sums.hpp"

#include "shared/timeline/reference.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {

Hash64 hash_of_scenes(const std::shared_ptr<const BakedLevel>& baked, Evaluator evaluator) {
  constexpr int kInstants = 211;
  Hash64 sum;
  Scene scene;
  for (const Seed seed : {Seed{1}, Seed{2'000'000'011}}) {
    Timeline timeline{baked, seed};
    for (int instant = 0; instant < kInstants; ++instant) {
      const LevelTime time{baked->level().length.units * instant / kInstants};
      if (evaluator == Evaluator::vectors) {
        sum.value += timeline.scene_hash(time).value;
      } else {
        sample_reference(scene, *baked, seed, time);
        sum.value += hash_scene(scene, baked->instances()).value;
      }
    }
  }
  return sum;
}

}  // namespace tutti
