#include "client/screens/parts/level_view.hpp"
#include "client/screens/parts/match_sound.hpp"
#include "client/screens/parts/name_dialog.hpp"
#include "client/screens/screen.hpp"
#include "client/screens/tick_blend.hpp"
#include "shared/bot/bot.hpp"
#include "shared/builtin/builtin.hpp"

namespace tutti {
namespace {

constexpr int kDemoBots = 4;
// The demo skips this share of the level, since openings tend to be empty.
constexpr double kDemoStart = 0.2;
constexpr double kMaxDemoTicksPerFrame = 6;

// Bots that play a level for show, with no server.
class DemoMatch {
 public:
  DemoMatch(const ReadyLevel& level, Context& context, Instant now)
      : match_(start_match({.lives = 0, .seed = {1}}, kDemoBots)),
        timeline_(level.baked, match_.options.seed),
        view_(level, match_.options.seed, context.fonts),
        sound_(context, level.loaded),
        advanced_at_(now) {
    match_.playhead = frames(to_frames(view_.level().length) * kDemoStart);
    earlier_ = match_;
    for (int bot = 0; bot < kDemoBots; ++bot) bots_.push_back(make_bot(BotStyle::dodge, bot + 1));
  }

  [[nodiscard]] bool is_over() const { return match_.finished; }

  void draw(Canvas& canvas, const RenderOptions& options, Instant now) {
    const double ticks = in_seconds(now - std::exchange(advanced_at_, now)) * kTicksPerSecond;
    due_ += std::min(ticks, kMaxDemoTicksPerFrame);
    while (due_ >= 1 && !match_.finished) {
      std::vector<Input> inputs(bots_.size());
      for (std::uint16_t bot = 0; bot < kDemoBots; ++bot)
        inputs[bot] = bots_[bot]->decide(match_, timeline_, Slot{bot});
      earlier_ = match_;
      step(match_, timeline_, inputs);
      due_ -= 1;
    }
    const MatchPicture picture{match_,
                               blend_ticks(earlier_, match_, min_of(static_cast<float>(due_), 1))};
    sound_.follow(picture, 1);
    view_.draw_match(canvas, picture, options, now);
  }

 private:
  Match match_;
  Match earlier_;
  Timeline timeline_;
  LevelView view_;
  MatchSound sound_;
  std::vector<std::unique_ptr<Bot>> bots_;
  Instant advanced_at_;
  double due_ = 0;
};

void draw_logo(Page& page, Instant now) {
  const Label label{.size = 128, .bold = true};
  float left = 88;
  std::uint16_t index = 0;
  for (const char letter : std::string_view{"Tutti"}) {
    const double phase = in_seconds(now.time_since_epoch()) * 3 - index * 0.6;
    const float hop = max_of(0, static_cast<float>(std::sin(phase)) - 0.6F) * 30;
    const std::string text{letter};
    page.write(text, {{left, 60 - hop}, {140, 170}},
               {.size = label.size, .color = color_of(Slot{index++}), .bold = true});
    left += page.width_of(text, label) - (letter == 'T' ? 12.0F : 0.0F);
  }
  page.write("Dodge to the music, together.", {{92, 212}, {400, 36}}, {22, kInk});
}

class MenuScreen final : public Screen {
 public:
  explicit MenuScreen(Context& context) : context_(context) {
    if (!context.has_name) naming_.emplace("What should we call you?", context.visitor.name);
  }

  void run(const Frame& frame) override {
    draw_demo(frame);
    const Page page = Page::centered(frame.canvas);
    run_menu(page, naming_ ? MenuEvent{} : frame.event, frame.now);
    if (!naming_) return;
    context_.showing = "name";
    if (const std::optional<std::string> name = naming_->run(page, frame.event)) {
      context_.rename(*name);
      naming_.reset();
    }
  }

 private:
  void run_menu(const Page& page, const MenuEvent& event, Instant now) {
    Ui ui{page, event, ui_};
    ui.page().dim(0.2F);
    ui.page().fill({{56, 40}, {416, 640}}, faded(kNight, 0.86F), 24);
    draw_logo(ui.page(), now);

    if (ui.button("Play", {{88, 270}, {352, 66}}, Emphasis::primary))
      context_.destination = Place::levels;
    Stack buttons = Stack::down({{88, 346}, {352, 46}}, 7);
    if (ui.button("Join a game", buttons.next())) context_.destination = Place::join;
    if (ui.button("Host a game", buttons.next())) context_.destination = Place::host;
    if (ui.button("Replays", buttons.next())) context_.destination = Place::replays;
    if (ui.button("Studio", buttons.next())) context_.destination = Place::studio;
    if (ui.button("Settings", buttons.next())) context_.destination = Place::settings;
    // One Escape too many on the way back here must not end the program.
    if (ui.take_back()) ui_.focus.set(buttons.box);
    if (ui.button("Quit", buttons.next())) context_.destination = Place::gone;
  }

  void draw_demo(const Frame& frame) {
    if (!demo_ || demo_->is_over()) {
      const std::vector<std::string> names = builtin_level_names();
      const Result<ReadyLevel>* level =
          context_.levels.fetch(BuiltinName{names[demos_played_ % names.size()]});
      if (level != nullptr && *level) {
        demo_.emplace(**level, context_, frame.now);
        ++demos_played_;
      }
    }
    if (!demo_) return frame.canvas.clear(kNight);
    demo_->draw(frame.canvas, context_.settings.render, frame.now);
  }

  Context& context_;
  UiState ui_;
  std::optional<NameDialog> naming_;
  std::optional<DemoMatch> demo_;
  std::size_t demos_played_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_menu_screen(Context& context) {
  return std::make_unique<MenuScreen>(context);
}

}  // namespace tutti
