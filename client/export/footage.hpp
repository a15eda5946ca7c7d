#pragma once

#include "client/render/avatar_renderer.hpp"
#include "shared/level_io/load.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_reader.hpp"

// Turns a level or a replay into a picture or a video. Footage draws any instant, Soundtrack gives
// the sound that goes with it, and encode_video hands both to ffmpeg.
namespace tutti {

class SceneRenderer;

// What is to be filmed: a level alone, or a replay on it.
struct Subject {
  LoadedLevel loaded;
  std::shared_ptr<const BakedLevel> baked;
  Seed seed;
  std::shared_ptr<const Replay> replay;  // Null for a level alone.

  // The time counts from the start of the level, or of the replay's match.
  [[nodiscard]] double seconds() const;
};

// `name` is a replay file or a LEVEL. `level`, unless empty, is a LEVEL that may be the replay's.
Result<Subject> open_subject(const std::string& name, const std::string& level);

// Plays a subject from its start, forwards only.
class Footage {
 public:
  // `subject` must outlive it.
  explicit Footage(const Subject& subject);

  void run_to(double seconds);
  [[nodiscard]] LevelTime playhead() const { return playhead_; }
  // Null for a level alone.
  [[nodiscard]] const Match* match() const { return playback_ ? &playback_->match() : nullptr; }
  // Whether a replay has so far played otherwise than its hashes say.
  [[nodiscard]] bool has_strayed() const { return playback_ && playback_->first_mismatch(); }

  // `followed` is marked as one's own avatar, and carries what hangs on "@player".
  void draw(Canvas& canvas, SceneRenderer& renderer, std::optional<Slot> followed,
            const RenderOptions& options);

 private:
  bool step_replay();
  void note_avatars(float elapsed_seconds);

  const Subject& subject_;
  Timeline timeline_;
  LevelTime playhead_;
  std::optional<LogReader> log_;
  std::optional<Playback> playback_;
  std::vector<ShownAvatar> avatars_;
  AvatarRenderer avatar_renderer_;
};

}  // namespace tutti
