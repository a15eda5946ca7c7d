#pragma once

#include <map>

#include "shared/core/ids.hpp"
#include "shared/level/editor_notes.hpp"
#include "shared/level/object.hpp"
#include "shared/level/post.hpp"
#include "shared/math/mesh.hpp"

// A level as its author wrote it: objects, their keyframe tracks, themes and checkpoints.
//
// validate.hpp says whether one is sound, level_id.hpp gives the id that names it everywhere, and
// instances.hpp expands its prefabs. Reading files is the job of shared/level_io.
namespace tutti {

enum class Hierarchy : std::uint8_t { rigid, affine };

struct Music {
  std::string file;
  float offset = 0;  // Seconds of the song that lie before frame 0.
  float bpm = 0;     // 0 if unknown.

  friend bool operator==(const Music&, const Music&) = default;
};

struct Checkpoint {
  LevelTime time;
  std::string name;
  VectorValue position;
  bool heal = false;

  friend bool operator==(const Checkpoint&, const Checkpoint&) = default;
};

struct CameraTracks {
  Track<VectorValue> position;
  Track<NumberValue> rotation;
  Track<NumberValue> zoom;
  Track<VectorValue> pivot;
  Track<Shake> shake;

  friend bool operator==(const CameraTracks&, const CameraTracks&) = default;
};

struct PlayerTracks {
  Track<NumberValue> size;
  Track<NumberValue> speed;
  Track<bool> visible;
  Track<bool> control;
  Track<bool> collision;

  friend bool operator==(const PlayerTracks&, const PlayerTracks&) = default;
};

struct Prefab {
  std::vector<Object> objects;

  friend bool operator==(const Prefab&, const Prefab&) = default;
};

// A level as its author wrote it: prefabs are not expanded and nothing is rolled.
struct Level {
  std::string name;  // Empty if the author gave none; the file's name is shown then.
  std::string author;
  std::string description;
  std::string license;
  int fps = 60;
  LevelTime length;
  Seed seed;
  std::optional<Music> music;
  Hierarchy hierarchy = Hierarchy::rigid;

  std::map<std::string, std::vector<Color>> themes;
  std::map<std::string, Mesh> shapes;
  std::map<std::string, Prefab> prefabs;
  std::vector<Checkpoint> checkpoints;  // In rising order of time.

  Track<ColorValue> background;
  Track<std::string> theme;
  Track<ScreenLimit> screen_limit;
  CameraTracks camera;
  PlayerTracks player;
  std::array<Track<PostValue>, kPostEffects> post;

  std::vector<Object> objects;

  // Each song, texture and font that the level names. Its id covers these, so that verifying a
  // replay needs none of the files themselves.
  std::map<std::string, Digest> media;

  EditorNotes editor;

  friend bool operator==(const Level&, const Level&) = default;
};

// The content of a level's media, by the names in Level::media.
using MediaFiles = std::map<std::string, Bytes>;

}  // namespace tutti
