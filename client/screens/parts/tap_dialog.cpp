#include "client/screens/parts/tap_dialog.hpp"

namespace tutti {

// The clicks are played as a song is, so they are just as late.
TapDialog::TapDialog(Context& context, Instant now)
    : context_(context), first_click_(now + std::chrono::seconds{1}) {
  context.notice_failure(context.audio.load_music(
      Music{"clicks"}, std::make_shared<MediaFiles>(MediaFiles{{"clicks", TapTest::clicks()}})));
}

void TapDialog::conclude() {
  const std::optional<double> late = test_.seconds_late();
  if (!late) {
    context_.notice = "The taps kept no steady time, so the offset stays as it was";
    return;
  }
  // The present offset was in force, so what was measured comes on top of it.
  int& offset = context_.settings.audio_offset_ms;
  offset = std::clamp(offset + 5 * static_cast<int>(std::lround(*late * 200)), -kMaxAudioOffsetMs,
                      kMaxAudioOffsetMs);
  context_.notice = fmt::format("The offset is now {:+} ms", offset);
}

bool TapDialog::run(const Page& page, const MenuEvent& event, Instant now) {
  const double seconds = in_seconds(now - first_click_);
  context_.audio.follow(seconds, 1);
  context_.showing = "taps";
  Ui ui{page, event, ui_};
  ui.page().dialog({{340, 180}, {600, 340}}, "Tap along to the clicks");
  ui.page().write(
      fmt::format("Close your eyes, find the beat, and press Space or {} on each click.",
                  button_name(PadButton::a, event.pad_style)),
      {{370, 250}, {540, 70}}, {.size = 20, .wrap = true});
  if (ui.take(MenuAction::select)) test_.tap(seconds);
  Stack dots = Stack::across({{383, 352}, {30, 30}}, 14);
  for (std::size_t tap = 0; tap < TapTest::kTapsNeeded; ++tap)
    ui.page().fill(dots.next(), tap < test_.taps() ? kAccent : kPanel, 15);
  const bool is_over =
      test_.taps() == TapTest::kTapsNeeded || seconds > TapTest::kBeats * TapTest::kBeatSeconds;
  if (is_over) conclude();
  return ui.button("Cancel", {{370, 430}, {540, 56}}) || ui.take_back() || is_over;
}

}  // namespace tutti
