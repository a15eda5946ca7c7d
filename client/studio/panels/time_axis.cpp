#include "client/studio/panels/time_axis.hpp"

#include <fmt/format.h>

#include "client/studio/gui/any_script.hpp"
#include "shared/core/text.hpp"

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

std::vector<LevelTime> TimeAxis::grid_lines(const Editor& editor, float pixels, Snap finest) const {
  constexpr std::size_t kMostLines = 2000;
  const TempoMap& tempo = editor.tempo();
  const double least = pixels / width_ * frames_shown_;
  std::vector<LevelTime> lines;
  LevelTime time = frames(std::max(first_frame_, 0.0));
  while (to_frames(time) <= first_frame_ + frames_shown_ && lines.size() < kMostLines) {
    const double beat = tempo.frames_per_beat(time);
    const TempoMap::Cell fine = tempo.cell_at(time, finest);
    TempoMap::Cell cell = to_frames(fine.until - fine.from) >= least
                              ? fine
                              : tempo.cell_at(time, beat >= least ? Snap::beat : Snap::bar);
    if (const double bars = least / (beat * tempo.change_at(time).beats_per_bar); bars > 1) {
      const auto stride = static_cast<std::int64_t>(std::exp2(std::ceil(std::log2(bars))));
      const std::int64_t before = tempo.bar_at(time).bar - 1;
      const std::int64_t first = 1 + before - (before % stride + stride) % stride;
      cell = {tempo.time_of({first}), tempo.time_of({first + stride})};
    }
    lines.push_back(cell.from);
    time = std::max(cell.until, time + LevelTime{1});
  }
  return lines;
}

void TimeAxis::draw_grid(const Editor& editor, const Rect& box) const {
  const Snap finest =
      std::min(editor.snap > Snap::frame ? editor.snap : Snap::sixteenth, Snap::beat);
  for (const LevelTime line : grid_lines(editor, em(0.5F), finest)) {
    const double beat = editor.tempo().bar_at(line).beat;
    const float strength = beat == 1 ? 0.12F : beat == std::floor(beat) ? 0.055F : 0.025F;
    fill_box({{x_of(line), box.corner.y}, {1, box.size.y}}, faded(kWhite, strength));
  }
  for (const Marker& marker : editor.stage().editor.markers)
    fill_box({{x_of(marker.time), box.corner.y}, {1, box.size.y}}, faded(kCaution, 0.4F));
}

void TimeAxis::draw_loop(const Workbench& bench, const Rect& box) const {
  if (!bench.is_looping) return;
  const float left = x_of(bench.loop.from);
  fill_box({{left, box.corner.y}, {x_of(bench.loop.until) - left, box.size.y}},
           faded(kAccent, 0.1F));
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
  for (const LevelTime line : grid_lines(editor, em(2.6F), Snap::beat)) {
    const auto [bar, beat] = editor.tempo().bar_at(line);
    draw_words(beat == 1 ? std::to_string(bar) : bar_and_beat_text(editor.tempo(), line),
               {{x_of(line) + em(0.25F), box.corner.y}, {em(3), em()}},
               beat == 1 ? kInk : faded(kQuietInk, 0.8F));
  }
}

void TimeAxis::draw_notes(const Editor& editor, const Rect& box) const {
  const auto flag = [&](LevelTime time, const std::string& words, float top, Color color) {
    const float x = x_of(time);
    if (x < box.corner.x - em(12) || x > far_corner(box).x) return;
    const Rect plate{{x, top}, {min_of(width_of(words), em(10)) + em(0.5F), em(0.95F)}};
    fill_box(plate, faded(kNight, 0.85F), 2);
    fill_box({plate.corner, {2, plate.size.y}}, color);
    draw_words(words, {plate.corner + Vec2{em(0.3F), 0}, plate.size - Vec2{em(0.3F), 0}}, color);
  };
  const std::vector<TempoChange>& changes = editor.tempo().changes();
  for (const TempoChange& change : std::span{changes}.subspan(1)) {
    flag(change.time,
         fmt::format("{:g} · {}/{}", change.bpm, change.beats_per_bar, change.beat_note),
         box.corner.y + em(0.95F), kAccent);
  }
  for (const Marker& marker : editor.stage().editor.markers)
    flag(marker.time, printable(marker.name, 80), far_corner(box).y - em(0.95F), kCaution);
}

void TimeAxis::run_scrubbing(Workbench& bench) {
  const Editor& editor = bench.editor;
  const LevelTime time = editor.snapped(time_at(pointer().x));
  if (is_area_clicked()) loop_from_ = ImGui::GetIO().KeyShift ? std::optional{time} : std::nullopt;
  if (!is_area_clicked() && !(ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)))
    return;
  if (!loop_from_) return bench.seek(time);
  bench.set_loop(std::min(*loop_from_, time), std::max(*loop_from_, time));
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
  const Editor& editor = bench.editor;
  left_ = box.corner.x;
  width_ = max_of(box.size.x, 1);
  keep_in_bounds(bench);
  ImGui::PushClipRect(im(box.corner), im(far_corner(box)), true);
  run_overview(editor, {box.corner, {box.size.x, em(0.5F)}});
  const Rect ruler{box.corner + Vec2{0, em(0.5F)}, box.size - Vec2{0, em(0.5F)}};
  claim_area("ruler", ruler);
  zoom_and_pan(true);
  run_scrubbing(bench);
  keep_in_bounds(bench);

  fill_box(ruler, kWell);
  draw_grid(editor, ruler);
  draw_waveform(bench, {ruler.corner + Vec2{0, em()}, ruler.size - Vec2{0, em(1.1F)}});
  draw_loop(bench, ruler);
  draw_bar_numbers(editor, ruler);
  draw_notes(editor, ruler);
  draw_playhead(editor, ruler);
  draw_marks(bench, ruler);
  ImGui::PopClipRect();
}

}  // namespace tutti::studio
