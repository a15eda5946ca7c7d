#pragma once

#include "shared/level_io/load.hpp"
#include "shared/timeline/reference.hpp"
#include "tests/client/studio/random_edits.hpp"

namespace tutti::studio {

inline constexpr Subject kFirst{0};
inline constexpr Subject kSecond{1};
inline constexpr Subject kThird{2};

inline Editor editor_of(const std::string& fields) {
  Diagnostics found;
  const Result<LoadedLevel> loaded =
      parse_level(R"({"tutti": 2, "length": 600, )" + fields + "}", found);
  if (!loaded) throw std::runtime_error(loaded.error().message);
  return Editor{draft_of(*loaded->level)};
}

inline TrackRef track_named(Subject subject, std::string_view name) {
  return *find_track(subject, name);
}

inline std::vector<double> key_frames(const Editor& editor, TrackRef track) {
  std::vector<double> times;
  for (const AnyKey& key : read_track(editor.draft(), track)) times.push_back(to_frames(key.time));
  return times;
}

inline Scene baked_scene(const Editor& editor) {
  Scene scene;
  const BakedLevel baked{std::make_shared<const Level>(editor.draft().assemble())};
  sample_reference(scene, baked, editor.seed(),
                   std::min(editor.playhead, editor.stage().length - LevelTime{1}));
  return scene;
}

}  // namespace tutti::studio
