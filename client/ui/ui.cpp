#include "client/ui/ui.hpp"

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr float kWidgetRadius = 10;
constexpr float kListRowStep = 48;
constexpr Color kPlate = rgb(0x1d1d36);
constexpr Color kPointedPlate = rgb(0x2e2e52);

std::size_t rows_in(const Rect& box) { return static_cast<std::size_t>(box.size.y / kListRowStep); }

int stepped(int value, int direction, Steps steps) {
  const int next = value + direction * steps.step;
  if (steps.wraps && next > steps.max) return steps.min;
  if (steps.wraps && next < steps.min) return steps.max;
  return std::clamp(next, steps.min, steps.max);
}

}  // namespace

Ui::Ui(const Page& page, MenuEvent event, UiState& state)
    : page_(page),
      event_(std::move(event)),
      pointer_(page.to_points(event_.pixel)),
      state_(state),
      pad_style_(event_.pad_style) {
  if (!state_.keyboard) return;
  const std::optional<MenuEvent> typed = state_.keyboard->translate(event_);
  event_ = typed.value_or(MenuEvent{});
  if (!typed || typed->action == MenuAction::confirm) state_.keyboard.reset();
}

Ui::~Ui() {
  state_.focus.finish(event_.action);
  if (state_.keyboard) state_.keyboard->draw(page_, focused_field_, pad_style_);
}

bool Ui::take(MenuAction action) {
  if (event_.action != action) return false;
  event_.action = MenuAction::none;
  return true;
}

std::optional<float> Ui::take_click(const Rect& box) {
  if (!is_pointed_at(box) || !take(MenuAction::click)) return std::nullopt;
  return (pointer_.x - box.corner.x) / box.size.x;
}

bool Ui::is_pointed_at(const Rect& box) const {
  const Vec2 inside = pointer_ - box.corner;
  return inside.x >= 0 && inside.y >= 0 && inside.x < box.size.x && inside.y < box.size.y;
}

bool Ui::enlist(const Rect& box) {
  const bool is_by_mouse =
      event_.action == MenuAction::click ||
      (event_.action == MenuAction::paste && event_.keys.empty() && !event_.pad);
  if (is_by_mouse && is_pointed_at(box)) state_.focus.set(box);
  return state_.focus.enlist(box) && (!is_by_mouse || is_pointed_at(box));
}

void Ui::draw_plate(const Rect& box, bool has_focus) {
  if (has_focus) page_.fill(box.inset({-3, -3}), kAccent, kWidgetRadius + 3);
  page_.fill(box, is_pointed_at(box) ? kPointedPlate : kPlate, kWidgetRadius);
}

bool Ui::heading(std::string_view title, std::string_view subtitle) {
  const Label label{.size = 42, .bold = true};
  const float width = min_of(page_.width_of(title, label) + 4, 520);
  page_.write(title, {{116, 32}, {width, 64}}, label);
  page_.write(subtitle, {{140 + width, 44}, {760 - width, 52}}, {20, kQuietInk});
  constexpr Rect kBack{{48, 40}, {48, 48}};
  const bool is_pressed = button("", kBack);
  page_.arrow(kBack.center(), {-11, 0}, kInk);
  return is_pressed || take_back();
}

void Ui::caption(std::string_view text, const Rect& box) {
  page_.write(text, {box.corner + Vec2{4, -32}, {box.size.x, 28}},
              {.size = 17, .color = kQuietInk, .bold = true});
}

bool Ui::button(std::string_view label, const Rect& box, Emphasis emphasis) {
  const bool has_focus = enlist(box);
  const Color tint = emphasis == Emphasis::danger ? kAlarm : kAccent;
  if (has_focus) {
    page_.fill(box.inset({-3, -3}), tint, kWidgetRadius + 3);
  } else {
    draw_plate(box, false);
  }
  const Color ink = has_focus ? kNight : emphasis == Emphasis::plain ? kInk : tint;
  page_.write(label, box.inset({12, 0}), {box.size.y * 0.42F, ink, HorizontalAlign::center, true});
  return take_click(box) || (has_focus && take_press());
}

bool Ui::option(std::string_view label, bool is_chosen, const Rect& box) {
  const bool has_focus = enlist(box);
  draw_plate(box, has_focus);
  if (is_chosen) page_.fill(box, faded(kAccent, 0.28F), kWidgetRadius);
  page_.write(fmt::format("{}  {}", is_chosen ? "●" : "○", label), box.inset({10, 0}),
              {20, is_chosen ? kInk : kQuietInk, HorizontalAlign::center, is_chosen});
  return take_click(box) || (has_focus && take_press());
}

bool Ui::chooser(std::string_view label, std::string_view shown, int& value, Steps steps,
                 const Rect& box) {
  const bool has_focus = enlist(box);
  draw_plate(box, has_focus);
  const float width = min_of(box.size.x * 0.58F, 240);
  const Rect dial{box.corner + Vec2{box.size.x - width, 0}, {width, box.size.y}};
  page_.write(label, {box.corner + Vec2{16, 0}, {box.size.x - width - 16, box.size.y}}, {20});
  page_.write(shown, dial.inset({36, 0}), {20, kInk, HorizontalAlign::center, true});
  for (const int side : {-1, 1}) {
    const auto sign = static_cast<float>(side);
    const float opacity = stepped(value, side, steps) == value ? 0.2F : 1;
    page_.arrow(dial.center() + Vec2{sign * (width / 2 - 22), 0}, {sign * 7, 0},
                faded(has_focus ? kAccent : kQuietInk, opacity));
  }

  const int before = value;
  if (const std::optional<float> share = take_click(dial))
    value = stepped(value, *share < 0.4F ? -1 : 1, steps);
  if (has_focus && take(MenuAction::left)) value = stepped(value, -1, steps);
  if (has_focus && (take(MenuAction::right) || take_press())) value = stepped(value, 1, steps);
  return value != before;
}

bool Ui::toggle(std::string_view label, bool& value, const Rect& box) {
  const bool has_focus = enlist(box);
  draw_plate(box, has_focus);
  page_.write(label, {box.corner + Vec2{16, 0}, box.size - Vec2{90, 0}}, {20});
  const Vec2 center = box.corner + Vec2{box.size.x - 42, box.size.y / 2};
  page_.fill(Rect::around(center, {48, 24}), value ? kGood : faded(kWhite, 0.2F), 12);
  page_.fill(Rect::around(center + Vec2{value ? 12.0F : -12.0F, 0}, {18, 18}),
             value ? kNight : kInk, 9);
  const bool is_pressed = take_click(box) || (has_focus && take_press());
  value = value != is_pressed;
  return is_pressed;
}

bool Ui::text_field(LineEditor& line, std::string_view placeholder, const Rect& box, Echo echo) {
  const bool has_focus = enlist(box);
  if (has_focus) {
    focused_field_ = box;
    if (event_.pad && take(MenuAction::select)) state_.keyboard.emplace();
    const bool is_steering = event_.pad && direction_of(event_.action) != Vec2{};
    if (!is_steering && line.edit(event_)) event_.action = MenuAction::none;
  }
  draw_plate(box, has_focus);
  if (line.text().empty())
    page_.write(placeholder, box.inset({20, 0}), {20, faded(kQuietInk, 0.7F)});
  draw_line(line, box.inset({16, 0}), echo, has_focus);
  return has_focus && take(MenuAction::confirm);
}

// A long line scrolls, so that the caret stays in view.
void Ui::draw_line(const LineEditor& line, const Rect& box, Echo echo, bool has_focus) {
  const auto shown = [echo](std::string_view text) {
    if (echo == Echo::text) return std::string{text};
    std::string dots;
    for (std::size_t i = graphemes(text).size(); i > 0; --i) dots += "•";
    return dots;
  };
  const Label label{20};
  const std::string whole = shown(line.text());
  const float caret = page_.width_of(shown(line.text().substr(0, line.caret())), label);
  const Vec2 start = box.corner - Vec2{has_focus ? max_of(0, caret + 4 - box.size.x) : 0, 0};
  page_.canvas().clip(page_.to_pixels(box));
  const Rect written{start, {page_.width_of(whole, label) + 4, box.size.y}};
  if (has_focus && line.is_all_selected())
    page_.fill(written.inset({0, box.size.y / 2 - 14}), faded(kAccent, 0.35F), 3);
  page_.write(whole, written, label);
  if (has_focus) page_.fill({start + Vec2{caret, box.size.y / 2 - 13}, {2, 26}}, kAccent);
  page_.canvas().clip(std::nullopt);
}

void Ui::steer_list(ListState& list, std::size_t count, const Rect& box, bool has_focus) {
  const std::size_t rows = rows_in(box);
  const std::size_t last_first = count - std::min(count, rows);
  list.selected = std::min(list.selected, count - 1);
  list.first = std::min(list.first, last_first);
  if (is_pointed_at(box)) {
    if (take(MenuAction::scroll_up) && list.first > 0) --list.first;
    if (take(MenuAction::scroll_down) && list.first < last_first) ++list.first;
  }
  if (has_focus && list.selected > 0 && take(MenuAction::up)) --list.selected;
  if (has_focus && list.selected + 1 < count && take(MenuAction::down)) ++list.selected;
  if (has_focus && take(MenuAction::home)) list.selected = 0;
  if (has_focus && take(MenuAction::end)) list.selected = count - 1;
  // The wheel may scroll the selection out of view, but a new selection is always shown.
  if (std::exchange(list.shown, list.selected) == list.selected) return;
  list.first =
      std::clamp(list.first, list.selected - std::min(list.selected, rows - 1), list.selected);
}

void Ui::draw_row(const ListRow& row, const Rect& box, bool is_selected, bool has_focus) {
  draw_plate(box, is_selected && has_focus);
  if (is_selected) page_.fill(box, faded(kAccent, has_focus ? 0.16F : 0.06F), kWidgetRadius);
  const Label note{17, row.note_color, HorizontalAlign::right};
  const float note_width = min_of(page_.width_of(row.note, note) + 4, box.size.x * 0.6F);
  const float indent = row.marker ? 42 : 16;
  if (row.marker)
    page_.fill(Rect::around(box.corner + Vec2{22, box.size.y / 2}, {16, 16}), *row.marker, 4);
  const Rect words{box.corner + Vec2{indent, 0}, box.size - Vec2{indent + note_width + 24, 0}};
  constexpr float kSubtitleHeight = 17;
  const float title_height = words.size.y - (row.subtitle.empty() ? 0 : kSubtitleHeight);
  page_.write(row.title, {words.corner, {words.size.x, title_height}}, {20});
  if (!row.subtitle.empty()) {
    page_.write(row.subtitle,
                {words.corner + Vec2{0, title_height - 1}, {words.size.x, kSubtitleHeight}},
                {13, kQuietInk});
  }
  page_.write(row.note,
              {box.corner + Vec2{box.size.x - note_width - 16, 0}, {note_width, box.size.y}}, note);
}

bool Ui::list(ListState& list, const ListContent& content, const Rect& box) {
  if (content.count == 0) {
    page_.fill(box, faded(kWhite, 0.03F), kWidgetRadius);
    page_.write(content.when_empty, box.inset({24, 12}),
                {.size = 20, .color = kQuietInk, .align = HorizontalAlign::center, .wrap = true});
    return false;
  }
  const bool has_focus = enlist(box);
  steer_list(list, content.count, box, has_focus);
  const std::size_t rows = std::min(rows_in(box), content.count);
  Stack stack = Stack::down({box.corner, {box.size.x, kListRowStep - 6}}, 6);
  bool is_picked = has_focus && take_press();
  for (std::size_t index = list.first; index < list.first + rows; ++index) {
    const Rect place = stack.next();
    draw_row(content.row(index), place, index == list.selected, has_focus);
    if (!take_click(place)) continue;
    const bool was_selected = std::exchange(list.selected, index) == index;
    is_picked = content.click == ListClick::picks ||
                (content.click == ListClick::picks_if_selected && was_selected);
  }
  if (rows < content.count) {
    const float step = box.size.y / static_cast<float>(content.count);
    page_.fill({box.corner + Vec2{box.size.x + 6, step * static_cast<float>(list.first)},
                {4, max_of(step * static_cast<float>(rows), 8)}},
               kQuietInk, 2);
  }
  return is_picked;
}

}  // namespace tutti
