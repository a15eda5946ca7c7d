#include "client/export/footage.hpp"

#include <fstream>

#include "client/render/scene_renderer.hpp"
#include "client/screens/replay_file.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {
namespace {

bool is_replay_file(const std::filesystem::path& file) {
  if (file.extension() == kReplayExtension) return true;
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return false;
  constexpr std::string_view kReplayStart = "TUTTIRPL";
  std::string start(kReplayStart.size(), '\0');
  std::ifstream{file, std::ios::binary}.read(start.data(), std::ssize(start));
  return start == kReplayStart;
}

Result<Subject> open_replay_subject(const std::string& file, const std::string& level) {
  std::optional<LoadedLevel> given;
  if (!level.empty()) {
    Result<LoadedLevel> loaded = open_level_argument(level);
    if (!loaded) return loaded.error();
    given = *std::move(loaded);
  }
  const Result<ReplayToWatch> opened = open_replay(file, {}, given);
  if (!opened) return opened.error();
  return Subject{opened->level.loaded, opened->level.baked, opened->replay->header.options.seed,
                 opened->replay};
}

}  // namespace

double Subject::seconds() const {
  return replay ? static_cast<double>(replay->ticks.index) / kTicksPerSecond
                : to_seconds(loaded.level->length, loaded.level->fps);
}

Result<Subject> open_subject(const std::string& name, const std::string& level) {
  if (is_replay_file(name)) return open_replay_subject(name, level);
  const Result<LoadedLevel> loaded = open_level_argument(name);
  if (!loaded) return loaded.error();
  return Subject{*loaded, std::make_shared<const BakedLevel>(loaded->level),
                 std::max(loaded->level->seed, Seed{1})};
}

Footage::Footage(const Subject& subject)
    : subject_(subject), timeline_(subject.baked, subject.seed) {
  if (!subject.replay) return;
  log_.emplace(subject.replay->packed_log);
  playback_.emplace(subject.replay->header, subject.baked);
  note_avatars(0);
}

void Footage::run_to(double seconds) {
  const Level& level = *subject_.loaded.level;
  if (!playback_) {
    playhead_ = from_seconds(seconds, level.fps);
    return;
  }
  const auto tick = std::lround(seconds * kTicksPerSecond);
  while (playback_->match().tick.index < tick && step_replay()) {
    note_avatars(1.0F / kTicksPerSecond);
  }
  note_avatars(0);  // Reading the log may have moved the names.
  // Nothing is alive at a level's very end.
  playhead_ = std::min(playback_->match().playhead, level.length - LevelTime{1});
}

bool Footage::step_replay() {
  while (!playback_->can_step()) {
    // read_replay has been through the same log, so neither of these fails.
    const std::optional<LogRecord> record = *log_->next();
    if (playback_->match().finished || !record || !playback_->add(*record)) return false;
  }
  playback_->step();
  return true;
}

void Footage::note_avatars(float elapsed_seconds) {
  avatars_.clear();
  for (const Avatar& avatar : playback_->match().avatars) {
    avatars_.push_back({avatar, playback_->players()[avatars_.size()].name});
  }
  avatar_renderer_.advance(avatars_, elapsed_seconds);
}

void Footage::draw(Canvas& canvas, SceneRenderer& renderer, std::optional<Slot> followed,
                   const RenderOptions& options) {
  if (followed && followed->index >= avatars_.size()) followed.reset();  // It has yet to join.
  const Scene& scene =
      timeline_.sample(playhead_, followed ? avatars_[followed->index].state.position : Vec2{});
  const Viewport viewport{scene.camera, {{}, canvas.size()}, options};
  const int lives = playback_ ? playback_->match().options.lives : 0;
  const bool has_ghosts = playback_ && playback_->match().options.mode == Mode::rescue;
  const AvatarFrame frame{avatars_, followed, lives, scene.player, viewport, options, has_ghosts};
  renderer.draw(
      canvas, scene, viewport, [&] { avatar_renderer_.draw_bodies(canvas, frame); }, options);
  avatar_renderer_.draw_markers(canvas, frame, renderer.lens());
}

}  // namespace tutti
