#include "client/studio/panels/time_axis.hpp"

namespace tutti::studio {
namespace {

constexpr double kFewestFramesShown = 8;
constexpr double kMarginShown = 0.02;  // This share of the view lies before the level's start.

}  // namespace

float TimeAxis::x_of(LevelTime time) const {
  const double share = std::clamp((to_frames(time) - first_frame_) / frames_shown_, -20.0, 20.0);
  return std::round(left_ + static_cast<float>(share) * width_);
}

LevelTime TimeAxis::time_at(float x) const {
  return frames(first_frame_ + clamp_to((x - left_) / width_, -20, 20) * frames_shown_);
}

void TimeAxis::keep_in_bounds(const Workbench& bench) {
  const double length = std::max(to_frames(bench.editor.stage().length), kFewestFramesShown);
  const double most = length * (1 + 3 * kMarginShown);
  frames_shown_ = frames_shown_ == 0 ? most : std::clamp(frames_shown_, kFewestFramesShown, most);
  const LevelTime playhead = bench.editor.playhead;
  const double ahead = to_frames(playhead) - first_frame_;
  const bool has_left_view =
      std::exchange(followed_, playhead) != playhead && (ahead < 0 || ahead > frames_shown_);
  if (has_left_view)
    first_frame_ =
        to_frames(playhead) - frames_shown_ * (ImGui::IsAnyMouseDown() && ahead > 0 ? 1 : 0.1);
  const double earliest = -frames_shown_ * kMarginShown;
  first_frame_ = std::clamp(first_frame_, earliest, earliest + most - frames_shown_);
}

void TimeAxis::zoom_and_pan(bool wheel_zooms) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Middle))
    first_frame_ -= io.MouseDelta.x / width_ * frames_shown_;
  if (!ImGui::IsItemHovered()) return;
  first_frame_ -= (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * frames_shown_ * 0.1;
  if (io.KeyShift || io.MouseWheel == 0 || !(wheel_zooms || io.KeyCtrl)) return;
  const double shown =
      std::max(frames_shown_ * std::pow(0.8, clamp_to(io.MouseWheel, -8, 8)), kFewestFramesShown);
  first_frame_ += (frames_shown_ - shown) * (pointer().x - left_) / width_;
  frames_shown_ = shown;
}

double TimeAxis::beats_spanning(const Editor& editor, float pixels) const {
  return std::exp2(
      std::ceil(std::log2(pixels / width_ * frames_shown_ / editor.frames_per_beat())));
}

void TimeAxis::draw_grid(const Editor& editor, const Rect& box) const {
  const double beats = beats_spanning(editor, em(0.8F));
  const double step = beats * editor.frames_per_beat();
  for (auto line = static_cast<std::int64_t>(std::max(first_frame_ / step, 0.0));; ++line) {
    const double beat = static_cast<double>(line) * beats;
    const float x = x_of(frames(static_cast<double>(line) * step));
    if (x > far_corner(box).x) break;
    const bool is_bar = std::fmod(beat, std::max<double>(kBeatsPerBar, beats * 4)) == 0;
    const float strength = is_bar ? 0.13F : std::fmod(beat, 1) == 0 ? 0.055F : 0.025F;
    fill_box({{x, box.corner.y}, {1, box.size.y}}, faded(kWhite, strength));
  }
}

void TimeAxis::draw_playhead(const Editor& editor, const Rect& box) const {
  const auto shade = [&](float from, float to) {
    if (from < to) fill_box({{from, box.corner.y}, {to - from, box.size.y}}, faded(kBlack, 0.3F));
  };
  shade(box.corner.x, x_of({}));
  shade(x_of(editor.stage().length), far_corner(box).x);
  fill_box({{x_of(editor.playhead) - 0.5F, box.corner.y}, {2, box.size.y}}, kAccent);
}

void TimeAxis::draw_waveform(const Workbench& bench, const Rect& box) const {
  const Level& stage = bench.editor.stage();
  if (!stage.music || stage.music->file.empty())
    return draw_words("No song yet: choose one under Level, or press Ctrl+M", box,
                      faded(kQuietInk, 0.7F), 0.5F);
  const auto seconds_at = [&](float x) {
    return to_seconds(time_at(x), stage.fps) + stage.music->offset;
  };
  for (int column = 0; column < static_cast<int>(box.size.x); column += 2) {
    const float x = box.corner.x + static_cast<float>(column);
    const float peak = bench.waveform.peak(seconds_at(x), seconds_at(x + 2));
    fill_box(Rect::around({x + 1, box.center().y}, {2, max_of(peak * box.size.y, 1)}),
             faded(kViolet, 0.65F));
  }
}

void TimeAxis::draw_bar_numbers(const Editor& editor, const Rect& box) const {
  const double beats = std::max(beats_spanning(editor, em(3)), 1.0);
  const double step = beats * editor.frames_per_beat();
  for (auto line = static_cast<std::int64_t>(std::max(first_frame_ / step, 0.0));; ++line) {
    const float x = x_of(frames(static_cast<double>(line) * step));
    if (x > far_corner(box).x) break;
    const std::int64_t beat = line * static_cast<std::int64_t>(beats);
    const std::int64_t within = beat % kBeatsPerBar;
    draw_words(std::to_string(beat / kBeatsPerBar + 1) +
                   (within == 0 ? "" : "." + std::to_string(within + 1)),
               {{x + em(0.25F), box.corner.y}, {em(3), em()}},
               within == 0 ? kInk : faded(kQuietInk, 0.8F));
  }
}

void TimeAxis::draw_marks(const Workbench& bench, const Rect& box) const {
  const auto tip_at = [&](LevelTime time, float y, float reach, Color color) {
    const float x = x_of(time) + 0.5F;
    const float half = em(0.33F);
    ImGui::GetWindowDrawList()->AddTriangleFilled({x - half, y}, {x + half, y}, {x, y + reach},
                                                  ink(color));
    fill_box({{x - 0.5F, box.corner.y}, {1, box.size.y}}, color);
  };
  for (const Checkpoint& checkpoint : bench.editor.stage().checkpoints)
    tip_at(checkpoint.time, box.corner.y, em(0.5F), kGood);
  for (const MarkedHit& hit : bench.hits) tip_at(hit.time, far_corner(box).y, -em(0.6F), kAlarm);
  tip_at(bench.editor.playhead, box.corner.y, em(0.55F), kAccent);
}

void TimeAxis::run_overview(const Editor& editor, const Rect& box) {
  const double whole =
      std::max(to_frames(editor.stage().length) * (1 + 3 * kMarginShown), frames_shown_);
  claim_area("overview", box);
  if (ImGui::IsItemActive()) first_frame_ += ImGui::GetIO().MouseDelta.x / width_ * whole;
  tooltip("The part that is shown. Ctrl+wheel zooms.");
  const auto share = static_cast<float>((first_frame_ + frames_shown_ * kMarginShown) / whole);
  const float width = max_of(static_cast<float>(frames_shown_ / whole) * width_, em());
  fill_box(Rect{{left_ + share * width_, box.corner.y}, {width, box.size.y}}.inset({0, 2}),
           ImGui::IsItemHovered() ? kQuietInk : kRim, 3);
}

void TimeAxis::run_ruler(Workbench& bench, const Rect& box) {
  Editor& editor = bench.editor;
  left_ = box.corner.x;
  width_ = max_of(box.size.x, 1);
  keep_in_bounds(bench);
  ImGui::PushClipRect(im(box.corner), im(far_corner(box)), true);
  run_overview(editor, {box.corner, {box.size.x, em(0.5F)}});
  const Rect ruler{box.corner + Vec2{0, em(0.5F)}, box.size - Vec2{0, em(0.5F)}};
  claim_area("ruler", ruler);
  zoom_and_pan(true);
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left))
    bench.seek(editor.snapped(time_at(pointer().x)));
  keep_in_bounds(bench);

  fill_box(ruler, kWell);
  draw_grid(editor, ruler);
  draw_waveform(bench, {ruler.corner + Vec2{0, em()}, ruler.size - Vec2{0, em(1.1F)}});
  draw_bar_numbers(editor, ruler);
  draw_playhead(editor, ruler);
  draw_marks(bench, ruler);
  ImGui::PopClipRect();
}

}  // namespace tutti::studio
