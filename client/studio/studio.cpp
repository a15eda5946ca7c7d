#include "client/studio/studio.hpp"

#include "client/studio/model/object_commands.hpp"
#include "client/studio/panels/window_layout.hpp"

namespace tutti::studio {
namespace {

constexpr double kLongestFrameSeconds = 0.5;

// Keeps the speakers and the waveform on the level's song.
class SongFollower {
 public:
  explicit SongFollower(MatchAudio& audio) : audio_(audio) {}
  SongFollower(const SongFollower&) = delete;
  SongFollower& operator=(const SongFollower&) = delete;
  ~SongFollower() { audio_.stop_music(); }

  void follow(Workbench& bench) {
    const Draft& draft = bench.editor.draft();
    const std::string file = draft.stage->music ? draft.stage->music->file : "";
    if (std::optional<Waveform> read = reading_.take()) bench.waveform = *std::move(read);
    if ((file != file_ || draft.media != media_) && !reading_.is_busy()) load(bench, file);
    // The offset is added here, so that dragging it does not load the song again and again.
    const double offset = draft.stage->music ? draft.stage->music->offset : 0;
    audio_.follow(to_seconds(bench.editor.playhead, draft.stage->fps) + offset,
                  bench.playing_rate());
    if (std::exchange(hits_, bench.hits.size()) < bench.hits.size()) audio_.play(Effect::hit);
  }

 private:
  void load(Workbench& bench, const std::string& file) {
    file_ = file;
    media_ = bench.editor.draft().media;
    const bool has_song = media_->contains(file);
    bench.succeeds(audio_.load_music(has_song ? std::optional{Music{file}} : std::nullopt, media_));
    if (has_song) reading_.start([media = media_, file] { return Waveform::of(media->at(file)); });
  }

  MatchAudio& audio_;
  std::string file_;
  std::shared_ptr<const MediaFiles> media_;
  Job<Waveform> reading_;
  std::size_t hits_ = SIZE_MAX;
};

}  // namespace

class Studio::State {
 public:
  State(Context& context, StudioFolders folders)
      : context_(context), folders_(std::move(folders)) {}

  class Shown final : public Screen {
   public:
    explicit Shown(State& state) : state_(state) { state_.enter(); }
    Shown(const Shown&) = delete;
    Shown& operator=(const Shown&) = delete;
    ~Shown() override { state_.leave(); }

    void run(const Frame& frame) override { state_.run(frame); }

   private:
    State& state_;
  };

  Status open(const std::string& source) {
    Result<std::unique_ptr<Project>> project = Project::open(source, folders_.autosaves);
    if (!project) return project.error();
    layout_.emplace(*std::move(project), folders_);
    return Ok{};
  }

  void handle(const sf::Event& event) {
    if (song_) gui_->handle(event);
  }

  bool may_quit() {
    if (!layout_ || !layout_->bench.project->would_lose_work()) return true;
    // Asking would end the hosted game either way, and the work is offered back next time.
    Project& project = *layout_->bench.project;
    if (!song_ && project.has_unsaved_work() && project.autosave_now()) return true;
    layout_->bench.depart(Departure::quit);
    context_.destination = Place::studio;
    return false;
  }

 private:
  void enter() {
    if (!gui_) gui_.emplace();
    gui_->release_all();
    song_.emplace(context_.audio);
    context_.level_to_host.reset();
    ran_at_.reset();
    if (layout_) return;
    const std::string name = free_name(
        "Untitled", [&](const std::string& taken) { return is_present(folders_.levels / taken); });
    if (const Status opened = open((folders_.levels / name).string()); !opened) {
      context_.notice = opened.error().message;
      context_.destination = Place::menu;
      return;
    }
    layout_->bench.dialog = Dialog::welcome;
  }

  void leave() {
    song_.reset();
    if (std::exchange(is_closing_, false)) layout_.reset();
  }

  Input read_controls() {
    const Input input =
        context_.controls.input([this](Vec2 pixel) { return layout_->viewport.view_point(pixel); });
    context_.controls.forget_taps();
    return input;
  }

  void run(const Frame& frame) {
    if (!layout_) return frame.canvas.clear(kNight);
    Workbench& bench = layout_->bench;
    const double seconds =
        std::min(in_seconds(frame.now - ran_at_.value_or(frame.now)), kLongestFrameSeconds);
    ran_at_ = frame.now;
    if (!bench.is_steered()) context_.controls.forget_taps();
    bench.advance(frame.now, seconds, [this] { return read_controls(); });
    layout_->run(*gui_, frame.canvas, context_.settings.render, static_cast<float>(seconds));
    song_->follow(bench);

    if (const std::optional<Departure> where = std::exchange(bench.departure, {})) depart(*where);
    if (!bench.next_project) return;
    std::unique_ptr<Project> next = std::move(bench.next_project);
    const Dialog dialog = bench.next_dialog;
    bench.project->drop_unsaved_work();
    next->editor.take_copied_keys_from(bench.editor);
    layout_.emplace(std::move(next), folders_).bench.dialog = dialog;
    song_.emplace(context_.audio);
  }

  void depart(Departure where) {
    Workbench& bench = layout_->bench;
    bench.stop();
    if (where != Departure::host) {
      bench.project->drop_unsaved_work();
      is_closing_ = true;
      context_.destination = where == Departure::quit ? Place::gone : Place::menu;
    } else if (Result<LoadedLevel> level = bench.project->snapshot()) {
      bench.succeeds(bench.project->autosave_now());
      context_.level_to_host = *std::move(level);
      context_.destination = Place::host;
    } else {
      bench.say(level.error().message, true);
    }
  }

  Context& context_;
  StudioFolders folders_;
  std::optional<Gui> gui_;
  std::optional<WindowLayout> layout_;
  std::optional<SongFollower> song_;  // While the screen shows.
  std::optional<Instant> ran_at_;
  bool is_closing_ = false;
};

Studio::Studio(Context& context, StudioFolders folders)
    : state_(std::make_unique<State>(context, std::move(folders))) {}
Studio::~Studio() = default;

Status Studio::open(const std::string& source) { return state_->open(source); }
std::unique_ptr<Screen> Studio::make_screen() { return std::make_unique<State::Shown>(*state_); }
void Studio::handle(const sf::Event& event) { state_->handle(event); }
bool Studio::may_quit() { return state_->may_quit(); }

}  // namespace tutti::studio
