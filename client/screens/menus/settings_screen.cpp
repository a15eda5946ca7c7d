#include <fmt/format.h>

#include "client/screens/parts/tap_dialog.hpp"
#include "client/screens/screen.hpp"
#include "client/ui/transition.hpp"
#include "shared/core/text.hpp"
#include "shared/system/invite_links.hpp"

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
    const Page page = Page::over_backdrop(frame.canvas, frame.now);
    const bool is_busy = rebinding_ || taps_;
    if (rebinding_) rebind(frame.event);
    run_page(page, is_busy ? MenuEvent{} : frame.event, frame.now);
    if (is_busy && taps_ && taps_->run(page, frame.event, frame.now)) taps_.reset();
  }

 private:
  struct Rebinding {
    bool is_of_pad = false;
    std::size_t move = 0;

    friend bool operator==(Rebinding, Rebinding) = default;
  };

  void run_page(const Page& page, const MenuEvent& event, Instant now) {
    Ui ui{page, event, ui_};
    run_name(ui, settings_column(ui, "Name", 48, 136).next());
    run_sound(ui, settings_column(ui, "Sound", 48, 228), now);
    run_pad(ui, settings_column(ui, "Gamepads", 48, 466));
    run_picture(ui, settings_column(ui, "Picture", 452, 136));
    run_transitions(ui, settings_column(ui, "Between screens", 452, 324));
    run_keys(ui, settings_column(ui, "Keys", 452, 513));
    run_effects(ui, settings_column(ui, "Levels' effects", 856, 136));
    if (ui.button("Open tutti:// links with this game", {{856, 48}, {376, kSettingHeight}})) {
      const Status registered = register_invite_links();
      context_.notice =
          registered ? "Invites now open with this game." : registered.error().message;
    }
    if (ui.heading("Settings")) context_.destination = Place::menu;
  }

  void run_name(Ui& ui, const Rect& box) {
    const std::string before = name_.text();
    ui.text_field(name_, context_.default_name(), box);
    if (name_.text() != before) context_.rename(trimmed(name_.text()));
  }

  void run_sound(Ui& ui, Stack boxes, Instant now) {
    ui.chooser("Music", fmt::format("{}%", settings_.music_volume), settings_.music_volume,
               {0, 100, 10}, boxes.next());
    ui.chooser("Effects", fmt::format("{}%", settings_.effects_volume), settings_.effects_volume,
               {0, 100, 10}, boxes.next());
    ui.chooser("Offset", fmt::format("{:+} ms", settings_.audio_offset_ms),
               settings_.audio_offset_ms, {-kMaxAudioOffsetMs, kMaxAudioOffsetMs, 5}, boxes.next());
    if (ui.button("Find the offset by tapping", boxes.next())) taps_.emplace(context_, now);
  }

  void run_binding(Ui& ui, Rebinding which, std::string_view move, std::string_view bound,
                   const Rect& box) {
    const Vec2 label{which.is_of_pad ? 120.0F : 72.0F, 0};
    ui.page().write(move, {box.corner + Vec2{8, 0}, {label.x - 12, box.size.y}}, {20});
    if (ui.button(rebinding_ == which ? "Press…" : bound, {box.corner + label, box.size - label}))
      rebinding_ = which;
  }

  void run_keys(Ui& ui, Stack boxes) {
    Stack row;
    for (std::size_t move = 0; move < kMoveNames.size(); ++move) {
      if (move % 2 == 0) row = Stack::across({boxes.next().corner, {184, kSettingHeight}}, 8);
      run_binding(ui, {false, move}, kMoveNames.at(move),
                  context_.controls.key_labels().of(settings_.keys.keys.at(move)), row.next());
    }
  }

  void run_pad(Ui& ui, Stack boxes) {
    for (std::size_t move = 0; move < kPadMoveNames.size(); ++move) {
      run_binding(ui, {true, move}, kPadMoveNames.at(move),
                  button_name(settings_.buttons.buttons.at(move), context_.controls.pad_style()),
                  boxes.next());
    }
    ui.toggle("Rumble", settings_.rumble, boxes.next());
  }

  void rebind(const MenuEvent& event) {
    const auto [is_of_pad, move] = *rebinding_;
    if (is_of_pad && event.button && PadBindings::can_bind(*event.button)) {
      settings_.buttons.bind(move, *event.button);
    } else if (!is_of_pad && !event.keys.empty() && !key_name(event.keys.front()).empty()) {
      settings_.keys.bind(move, event.keys.front());
      settings_.are_keys_places = true;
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
  std::optional<Rebinding> rebinding_;
  std::optional<TapDialog> taps_;
};

}  // namespace

std::unique_ptr<Screen> make_settings_screen(Context& context) {
  return std::make_unique<SettingsScreen>(context);
}

}  // namespace tutti
