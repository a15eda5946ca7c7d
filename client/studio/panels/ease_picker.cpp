#include "client/studio/panels/ease_picker.hpp"

#include <ranges>

#include <fmt/format.h>

#include "client/studio/gui/ease_curve.hpp"

namespace tutti::studio {
namespace {

constexpr int kFamilies = 10;
constexpr std::array<std::string_view, 3> kEaseForms{"In", "Out", "InOut"};
constexpr std::array kPinColors{kGood, kViolet, kAlarm};
constexpr float kMostOvershoot = 0.45F;  // That the plot has room for.
constexpr float kFastestPlotted = 6;

Ease ease_in_grid(int family, int form) {
  return {static_cast<EaseKind>(static_cast<int>(EaseKind::in_sine) + family * 3 + form)};
}

// It rests at both ends of each run.
float race_time() {
  return clamp_to(static_cast<float>(std::fmod(ImGui::GetTime(), 2.2) - 0.35) / 1.4F, 0, 1);
}

float speed_of(const Ease& ease, float time) {
  constexpr float kReach = 0.002F;
  const float from = clamp_to(time - kReach, 0, 1 - 2 * kReach);
  return (eased(ease, from + 2 * kReach) - eased(ease, from)) / (2 * kReach);
}

// Gives what lies below its title.
Rect draw_card(const Rect& box, std::string_view title) {
  fill_box(box, kWell, em(0.35F));
  draw_words(title, {box.corner + Vec2{em(0.6F), em(0.3F)}, {box.size.x, em()}}, kQuietInk);
  return {box.corner + Vec2{0, em(1.4F)}, box.size - Vec2{0, em(1.4F)}};
}

void draw_level_line(const Rect& plot, float y, std::string_view label) {
  draw_line({plot.corner.x, y}, {far_corner(plot).x, y}, kRim);
  draw_words(label, {{plot.corner.x - em(1.6F), y - em(0.5F)}, {em(1.3F), em()}},
             faded(kQuietInk, 0.8F), 1);
}

Rect plot_in(const Rect& card) {
  return {card.corner + Vec2{em(1.9F), em(0.2F)}, card.size - Vec2{em(2.8F), em(0.8F)}};
}

void draw_time_line(const Rect& plot, float time) {
  const Vec2 top = plot.corner + Vec2{plot.size.x * time, 0};
  draw_line(top, top + Vec2{0, plot.size.y}, faded(kInk, 0.15F));
}

}  // namespace

std::vector<EasePicker::Contender> EasePicker::contenders() const {
  std::vector<Contender> all{{current_, kAccent, "current"}};
  for (std::size_t i = 0; i < pinned_.size(); ++i)
    all.push_back({pinned_[i], kPinColors.at(i), "pinned"});
  if (pointed_ && std::ranges::count(all, *pointed_, &Contender::ease) == 0)
    all.push_back({*pointed_, kCaution, ""});
  return all;
}

void EasePicker::choose(Workbench& bench, const Ease& ease) {
  current_ = ease;
  bench.editor.ease_selected_keys(ease);
}

void EasePicker::run_cell(Workbench& bench, const Ease& ease, const Rect& box,
                          std::string_view label) {
  const IdScope scope{static_cast<std::size_t>(ease.kind)};
  claim_area("cell", box);
  const bool is_pointed = ImGui::IsItemHovered();
  if (is_pointed) pointed_ = ease;
  if (ImGui::IsItemClicked()) choose(bench, ease);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && std::erase(pinned_, ease) == 0) {
    if (pinned_.size() == kMaxPinned) pinned_.erase(pinned_.begin());
    pinned_.push_back(ease);
  }
  const std::vector<Contender> marked = contenders();
  const auto mark = std::ranges::find(marked, ease, &Contender::ease);
  const Color color = mark != marked.end() ? mark->color : mix(kQuietInk, kInk, 0.6F);
  fill_box(box, is_pointed ? kRim : kField, em(0.35F));
  if (mark != marked.end()) outline_box(box, color, em(0.35F), 1.5F);
  const Rect curve{box.corner + Vec2{em(0.6F), em(0.8F)}, box.size - Vec2{em(1.2F), em(2.45F)}};
  outline_box(curve, faded(kWhite, 0.06F));
  draw_ease(ease, curve, color, 1.7F);
  draw_words(label, {{box.corner.x, far_corner(box).y - em(1.15F)}, {box.size.x, em()}},
             mark != marked.end() ? color : kQuietInk, 0.5F);
  if (is_pointed) {
    const float time = race_time();
    draw_disc(curve.corner + Vec2{time, 1 - eased(ease, time)} * curve.size, em(0.2F), kWhite);
  }
}

void EasePicker::run_grid(Workbench& bench, const Rect& box) {
  const Vec2 step{box.size.x / (kFamilies + 1), (box.size.y - em(1.2F)) / 3};
  const auto cell = [&](int column, int row) {
    const Vec2 offset = Vec2{static_cast<float>(column), static_cast<float>(row)} * step;
    return Rect{
        {std::round(box.corner.x + offset.x), std::round(box.corner.y + offset.y + em(1.2F))},
        {std::round(step.x - em(0.25F)), std::round(step.y - em(0.25F))}};
  };
  const std::array plain{Ease{}, Ease{EaseKind::constant}, bezier_};
  for (int row = 0; row < 3; ++row)
    run_cell(bench, plain.at(row), cell(0, row), ease_title(plain.at(row)));
  for (int family = 0; family < kFamilies; ++family) {
    const Rect top = cell(family + 1, 0);
    ImGui::PushFont(bold_font());
    draw_words(ease_name(ease_in_grid(family, 0).kind).substr(2),
               {top.corner - Vec2{0, em(1.25F)}, {top.size.x, em()}}, kInk, 0.5F);
    ImGui::PopFont();
    for (int form = 0; form < 3; ++form)
      run_cell(bench, ease_in_grid(family, form), cell(family + 1, form), kEaseForms.at(form));
  }
}

void EasePicker::draw_race(const Rect& box, float time) const {
  constexpr int kMarks = 20;
  const Rect card = draw_card(box, "Side by side");
  const std::vector<Contender> all = contenders();
  const float lane = min_of((card.size.y - em(0.3F)) / static_cast<float>(all.size()), em(3.2F));
  float top = card.corner.y;
  for (const auto& [ease, color, role] : all) {
    const Rect name{{card.corner.x + em(0.6F), top}, {card.size.x - em(1.2F), em()}};
    draw_words(ease_title(ease), name, color);
    draw_words(role, name, faded(kQuietInk, 0.8F), 1);
    const auto at = [&, y = top + em(0.5F) + lane * 0.42F](float share) {
      return Vec2{card.corner.x + card.size.x * (0.2F + 0.6F * clamp_to(share, -0.3F, 1.3F)), y};
    };
    draw_line(at(0), at(1), kRim, 2);
    // Even steps of time, so that they crowd where it is slow.
    for (int mark = 0; mark <= kMarks; ++mark)
      draw_disc(at(eased(ease, static_cast<float>(mark) / kMarks)) + Vec2{0, 0.5F}, em(0.11F),
                faded(color, 0.55F));
    fill_box(Rect::around(at(eased(ease, time)), {em(0.85F), em(0.85F)}), color, em(0.15F));
    top += lane;
  }
}

Rect EasePicker::draw_positions(const Rect& box, float time) const {
  const Rect plot = plot_in(draw_card(box, "Position against time"));
  const Rect unit = plot.inset({0, plot.size.y * kMostOvershoot / (1 + 2 * kMostOvershoot)});
  draw_level_line(plot, unit.corner.y, "1");
  draw_level_line(plot, far_corner(unit).y, "0");
  draw_time_line(plot, time);
  ImGui::PushClipRect(im(box.corner), im(far_corner(box)), true);
  for (const Contender& each : contenders()) {
    draw_ease(each.ease, unit, each.color, 2);
    draw_disc(unit.corner + Vec2{time, 1 - eased(each.ease, time)} * unit.size, em(0.22F),
              each.color);
  }
  ImGui::PopClipRect();
  return unit;
}

void EasePicker::draw_speeds(const Rect& box, float time) const {
  constexpr int kSteps = 200;
  const Rect plot = plot_in(draw_card(box, "Speed against time"));
  const std::vector<Contender> all = contenders();
  float slowest = 0;
  float fastest = 2;
  for (const Contender& each : all) {
    for (int step = 0; step <= kSteps; ++step) {
      const float speed = clamp_to(speed_of(each.ease, static_cast<float>(step) / kSteps),
                                   -kFastestPlotted, kFastestPlotted);
      slowest = min_of(slowest, std::floor(speed + 0.01F));
      fastest = max_of(fastest, std::ceil(speed - 0.01F));
    }
  }
  const auto at = [&](float when, float speed) {
    return plot.corner +
           Vec2{when, (fastest - clamp_to(speed, slowest, fastest)) / (fastest - slowest)} *
               plot.size;
  };
  for (const float speed : std::set{slowest, 0.0F, fastest})
    draw_level_line(plot, at(0, speed).y, fmt::format("{}×", speed));
  draw_time_line(plot, time);
  for (const Contender& each : all) {
    std::vector<ImVec2> points;
    for (int step = 0; step <= kSteps; ++step) {
      const float when = static_cast<float>(step) / kSteps;
      points.push_back(im(at(when, speed_of(each.ease, when))));
    }
    draw_path(points, each.color, 2);
    draw_disc(at(time, speed_of(each.ease, time)), em(0.22F), each.color);
  }
}

void EasePicker::run_handles(Workbench& bench, const Rect& unit_box) {
  const auto hundredths = [](float share, float beyond) {
    return std::round(clamp_to(share, -beyond, 1 + beyond) * 100) / 100;
  };
  for (const std::size_t end : {0, 1}) {
    const IdScope scope{end};
    Ease ease = current_;
    float& x = ease.handles.at(2 * end);
    float& y = ease.handles.at(2 * end + 1);
    const Vec2 knob = unit_box.corner +
                      Vec2{x, 1 - clamp_to(y, -kMostOvershoot, 1 + kMostOvershoot)} * unit_box.size;
    claim_area("handle", Rect::around(knob, {em(1.1F), em(1.1F)}));
    draw_line(unit_box.corner + (end == 0 ? Vec2{0, 1} : Vec2{1, 0}) * unit_box.size, knob,
              kQuietInk, 1.5F);
    draw_disc(knob, em(ImGui::IsItemHovered() || ImGui::IsItemActive() ? 0.42F : 0.33F), kInk);
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) continue;
    const Vec2 offset = pointer() - unit_box.corner;
    x = hundredths(offset.x / unit_box.size.x, 0);
    y = hundredths(1 - offset.y / unit_box.size.y, 2);
    choose(bench, ease);
  }
}

void EasePicker::run_footer(Workbench& bench, std::size_t key_count) {
  ImGui::AlignTextToFramePadding();
  if (key_count == 0) {
    ImGui::TextColored(im(kCaution), "Select keys in the timeline to give them an ease.");
  } else {
    ImGui::Text("A click sets the ease of %zu %s.", key_count, key_count == 1 ? "key" : "keys");
  }
  ImGui::SameLine();
  ImGui::TextDisabled("A right-click pins one for comparison.");
  if (current_.kind != EaseKind::bezier) return;
  ImGui::SameLine(ImGui::GetWindowWidth() - em(14.5F));
  ImGui::SetNextItemWidth(-1);
  Ease ease = current_;
  if (!ImGui::DragFloat4("##handles", ease.handles.data(), 0.005F, -10, 10, "%.2f",
                         ImGuiSliderFlags_AlwaysClamp))
    return;
  for (const std::size_t x : {0, 2}) ease.handles.at(x) = clamp_to(ease.handles.at(x), 0, 1);
  choose(bench, ease);
}

void EasePicker::run(Workbench& bench) {
  if (!bench.shows_eases || bench.trial) return;
  std::size_t key_count = 0;
  for (const KeyRef& key : bench.editor.selection.keys | std::views::reverse) {
    if (info_of(key.track).has_ease() && key_count++ == 0)
      current_ = find_key(bench.editor.draft(), key)->ease;
  }
  if (current_.kind == EaseKind::bezier) bezier_ = current_;

  const Vec2 screen = vec(ImGui::GetIO().DisplaySize);
  // In the corner where it hides least of the picture.
  ImGui::SetNextWindowPos(im(screen), ImGuiCond_Appearing, {1, 1});
  ImGui::SetNextWindowSize({em(47), em(29.5F)});
  ImGui::Begin("Eases", &bench.shows_eases,
               ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  const Rect room = room_left();
  run_grid(bench, {room.corner, {room.size.x + em(0.25F), em(13.8F)}});
  const float gap = em(0.35F);
  Stack cards = Stack::across(
      {room.corner + Vec2{0, em(14)}, {(room.size.x - 2 * gap) / 3, room.size.y - em(15.8F)}}, gap);
  const float time = race_time();
  draw_race(cards.next(), time);
  const Rect unit_box = draw_positions(cards.next(), time);
  if (current_.kind == EaseKind::bezier) run_handles(bench, unit_box);
  draw_speeds(cards.next(), time);
  ImGui::SetCursorScreenPos({room.corner.x, far_corner(room).y - ImGui::GetFrameHeight()});
  run_footer(bench, key_count);
  // The one last pointed at stays until the pointer leaves, so that gaps do not make it flicker.
  if (!contains({room.corner, {room.size.x, em(14)}}, pointer())) pointed_.reset();
  ImGui::End();
}

}  // namespace tutti::studio
