#include <fmt/format.h>

#include "client/screens/screen.hpp"
#include "client/ui/transition.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr float kSettingHeight = 40;
constexpr float kSettingGap = 7;

Stack settings_column(Ui& ui, std::string_view caption, float left, float top) {
  const Rect first{{left, top}, {376, kSettingHeight}};
  ui.caption(caption, first);
  return Stack::down(first, kSettingGap);
}

// Each change holds at once, and is saved on leaving.
class SettingsScreen final : public Screen {
 public:
  explicit SettingsScreen(Context& context)
      : context_(context), settings_(context.settings), name_(kMaxNameBytes, settings_.name) {}

  void run(const Frame& frame) override {
    const bool is_rebinding = rebinding_.has_value();
    if (is_rebinding) rebind(frame.event);
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), is_rebinding ? MenuEvent{} : frame.event,
          ui_};
    run_name(ui, settings_column(ui, "Name", 48, 136).next());
    run_sound(ui, settings_column(ui, "Sound", 48, 228));
    run_keys(ui, settings_column(ui, "Keys", 48, 418));
    run_picture(ui, settings_column(ui, "Picture", 452, 136));
    run_transitions(ui, settings_column(ui, "Between screens", 452, 324));
    run_effects(ui, settings_column(ui, "Levels' effects", 856, 136));
    if (ui.heading("Settings")) context_.destination = Place::menu;
  }

 private:
  void run_name(Ui& ui, const Rect& box) {
    ui.text_field(name_, context_.default_name(), box);
    if (trimmed(name_.text()) == settings_.name) return;
    settings_.name = trimmed(name_.text());
    context_.visitor.name = settings_.name.empty() ? context_.default_name() : settings_.name;
  }

  void run_sound(Ui& ui, Stack boxes) {
    ui.chooser("Music", fmt::format("{}%", settings_.music_volume), settings_.music_volume,
               {0, 100, 10}, boxes.next());
    ui.chooser("Effects", fmt::format("{}%", settings_.effects_volume), settings_.effects_volume,
               {0, 100, 10}, boxes.next());
    ui.chooser("Offset", fmt::format("{:+} ms", settings_.audio_offset_ms),
               settings_.audio_offset_ms, {-kMaxAudioOffsetMs, kMaxAudioOffsetMs, 5}, boxes.next());
  }

  void run_keys(Ui& ui, Stack boxes) {
    for (std::size_t move = 0; move < kMoveNames.size(); ++move) {
      const Rect box = boxes.next();
      const std::string key =
          rebinding_ == move ? "Press a key…" : key_name(settings_.keys.keys.at(move));
      ui.page().write(kMoveNames.at(move), box.inset({16, 0}), {20});
      if (ui.button(key, {box.corner + Vec2{120, 0}, box.size - Vec2{120, 0}})) rebinding_ = move;
    }
  }

  void rebind(const MenuEvent& event) {
    if (!key_name(event.key).empty()) {
      settings_.keys.bind(*rebinding_, event.key);
    } else if (event.action != MenuAction::back && event.action != MenuAction::cancel &&
               event.action != MenuAction::click) {
      return;
    }
    rebinding_.reset();
  }

  void run_picture(Ui& ui, Stack boxes) {
    ui.toggle("Fullscreen", settings_.fullscreen, boxes.next());
    ui.chooser("Frame cap",
               settings_.frame_cap == 0 ? "The screen's" : std::to_string(settings_.frame_cap),
               settings_.frame_cap, {0, kMaxFrameCap, 30}, boxes.next());
    ui.toggle("Less flashing and shake", settings_.render.calm, boxes.next());
  }

  void run_transitions(Ui& ui, Stack boxes) {
    const std::span<const TransitionEffect> effects = transition_effects();
    const TransitionEffect* present = find_transition(settings_.transition);
    int effect = present != nullptr ? static_cast<int>(present - effects.data()) : -1;
    ui.chooser("Effect", present != nullptr ? capitalised(present->name) : "Varied", effect,
               {.min = -1, .max = static_cast<int>(effects.size()) - 1, .wraps = true},
               boxes.next());
    settings_.transition = effect < 0 ? "" : effects[effect].name;

    int ease = static_cast<int>(settings_.transition_ease);
    ui.chooser("Easing", ease_name(settings_.transition_ease), ease,
               {.max = kNamedEases - 1, .wraps = true}, boxes.next());
    settings_.transition_ease = static_cast<EaseKind>(ease);
    ui.chooser("Duration", fmt::format("{} ms", settings_.transition_ms), settings_.transition_ms,
               {0, kMaxTransitionMs, 50}, boxes.next());
  }

  void run_effects(Ui& ui, Stack boxes) {
    for (std::size_t effect = 0; effect < kPostEffects; ++effect) {
      std::string label = capitalised(spec_of(static_cast<PostEffect>(effect)).name);
      std::ranges::replace(label, '_', ' ');
      bool is_on = !settings_.render.effects_off.test(effect);
      ui.toggle(label, is_on, boxes.next());
      settings_.render.effects_off.set(effect, !is_on);
    }
  }

  Context& context_;
  Settings& settings_;
  UiState ui_;
  LineEditor name_;
  std::optional<std::size_t> rebinding_;
};

}  // namespace

std::unique_ptr<Screen> make_settings_screen(Context& context) {
  return std::make_unique<SettingsScreen>(context);
}

}  // namespace tutti
