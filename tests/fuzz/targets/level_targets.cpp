#include "shared/core/compress.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/json/level_json.hpp"
#include "shared/level_io/packed.hpp"
#include "shared/selftest/samples.hpp"
#include "shared/timeline/reference.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxFuzzedLevelBytes = std::size_t{1} << 20;

void require_the_evaluators_to_agree(const LoadedLevel& loaded) {
  const auto baked = std::make_shared<const BakedLevel>(loaded.level);
  Timeline timeline{baked, Seed{5}};
  Scene scene;
  std::vector<Hazard> hazards;
  for (const std::int64_t share : {3, 0, 8, 1}) {
    const LevelTime time{loaded.level->length.units / 17 * share};
    sample_reference(scene, *baked, timeline.seed(), time);
    require(timeline.scene_hash(time) == hash_scene(scene, baked->instances()));
    const Circle circle{{1, -1}, static_cast<float>(1 + share)};
    timeline.hazards_touching(time, circle, hazards);
    require(hazards == reference_hazards(scene, *baked, circle));
  }
}

void require_it_to_survive_saving(const LoadedLevel& loaded) {
  const Result<LoadedLevel> unpacked =
      unpack_level(pack_level(*loaded.level, *loaded.media), kMaxLevelWithMediaBytes);
  require(unpacked && unpacked->id == loaded.id);
  if (!loaded.level->media.empty()) return;  // Text alone cannot name their digests.
  Diagnostics found;
  const Result<LoadedLevel> reread = parse_level(write_level_json(*loaded.level), found);
  require(reread && reread->id == loaded.id);
}

bool use_level(const Result<LoadedLevel>& loaded) {
  if (!loaded) {
    require(!loaded.error().message.empty());
    return false;
  }
  require_the_evaluators_to_agree(*loaded);
  require_it_to_survive_saving(*loaded);
  return true;
}

bool read_level_text(ByteView input) {
  Diagnostics found;
  return use_level(parse_level(text_of(input), found));
}

// The input is what lies inside the compression, whose checksum would stop every change.
bool read_packed_level(ByteView input) {
  return use_level(unpack_level(compress(input), kMaxFuzzedLevelBytes));
}

std::vector<Bytes> packed_samples() {
  std::vector<Bytes> seeds;
  for (const Sample& sample : sample_levels()) {
    seeds.push_back(*decompress(pack_level(*sample.loaded.level, {}), kMaxFuzzedLevelBytes));
  }
  return seeds;
}

FuzzTarget text_target(std::string_view name, std::string_view start_of_samples) {
  return {name, InputShape::json, read_level_text, [start_of_samples] {
            std::vector<Bytes> seeds;
            for (const SampleFile& file : sample_files()) {
              if (!file.name.starts_with(start_of_samples)) continue;
              seeds.emplace_back(file.text.begin(), file.text.end());
            }
            return seeds;
          }};
}

}  // namespace

std::vector<FuzzTarget> level_targets() {
  return {text_target("level_json", "every_"),
          text_target("lsb", "arrhythmia"),
          text_target("vgd", "afterbeat"),
          text_target("bullet_hero", "bullet_hero"),
          {"packed_level", InputShape::bytes, read_packed_level, packed_samples}};
}

}  // namespace tutti
