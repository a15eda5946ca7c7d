#include "shared/core/compress.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/images.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/packed/packed.hpp"
#include "shared/selftest/samples.hpp"
#include "shared/timeline/reference.hpp"
#include "shared/timeline/scene_hash.hpp"
#include "shared/timeline/timeline.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/paths.hpp"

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

// The input is every file that a level reads from beside it.
bool read_companions(ByteView input) {
  const ScratchFolder folder;
  for (const char* name : {"metadata.vgm", "metadata.lsb", "metadata.json"})
    folder.write(name, text_of(input));
  bool is_understood = image_size(input).has_value();
  for (const std::string_view text :
       {R"({"objects": [], "events": []})", R"({"beatmap_objects": []})",
        R"({"g": 1, "v": {"settings": {"g": 1, "v": {}}, "game": {"g": 1, "v": {}}}})"}) {
    const Result<LoadedLevel> loaded = load_level(folder.write("level.json", text));
    is_understood |= use_level(loaded) && !loaded->level->name.empty();
  }
  return is_understood;
}

std::vector<Bytes> companion_samples() {
  std::vector<Bytes> seeds{*from_hex("89504e470d0a1a0a0000000d494844520000000200000002")};
  for (
      const std::string_view text :
      {R"({"song": {"title": "T", "bpm": 140}, "creator": {"steam_name": "C"}, "artist": {"name": "A"}})",
       R"({"g": 3, "v": {"name": [0, {"v": "T"}], "desc": [1, {"strs": [{"lang": "en", "v": "D"}]}],
            "license": [1, {"license_type": 100}], "authors": [{"name": [0, {"v": "A"}]}]}})"}) {
    seeds.emplace_back(text.begin(), text.end());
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
          {"packed_level", InputShape::bytes, read_packed_level, packed_samples},
          {"companions", InputShape::json, read_companions, companion_samples}};
}

}  // namespace tutti
