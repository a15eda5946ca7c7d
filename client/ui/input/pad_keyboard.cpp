#include "client/ui/input/pad_keyboard.hpp"

#include <fmt/format.h>

#include "client/ui/input/focus.hpp"

namespace tutti {
namespace {

constexpr std::string_view kPadLetters = "abcdefghijklmnopqrstuvwxyz1234567890.:-_/#?!,'[] ";
constexpr int kPadColumns = 13;
constexpr int kPadRows = 4;

}  // namespace

char PadKeyboard::letter_at(int place) const {
  const char letter = kPadLetters[std::min<std::size_t>(place, kPadLetters.size() - 1)];
  return is_upper_case_ && place < 26 ? static_cast<char>('A' + place) : letter;
}

std::optional<MenuEvent> PadKeyboard::translate(MenuEvent event) {
  const MenuAction action = event.action;
  if (action == MenuAction::none || action == MenuAction::point) return MenuEvent{};
  if (!event.pad || action == MenuAction::cancel || action == MenuAction::back) {
    return std::nullopt;
  }
  if (action == MenuAction::select)
    return MenuEvent{.action = MenuAction::text, .text = {letter_at(place_)}};
  if (action == MenuAction::erase || action == MenuAction::paste || action == MenuAction::confirm) {
    return event;
  }
  if (action == MenuAction::next || action == MenuAction::previous)
    is_upper_case_ = !is_upper_case_;
  const Vec2 step = direction_of(action);
  const int column = (place_ + static_cast<int>(step.x) + kPadColumns) % kPadColumns;
  const int row = (place_ / kPadColumns + static_cast<int>(step.y) + kPadRows) % kPadRows;
  place_ = row * kPadColumns + column;
  return MenuEvent{};
}

void PadKeyboard::draw(Page& page, const Rect& field, PadStyle style) const {
  const Rect panel{{280, field.corner.y < 360 ? 420.0F : 20.0F}, {720, 280}};
  page.fill(panel, kDialog, 16);
  for (int place = 0; place < kPadColumns * kPadRows; ++place) {
    const int row = place / kPadColumns;
    const Vec2 cell{static_cast<float>(place % kPadColumns), static_cast<float>(row)};
    const Rect key{panel.corner + Vec2{24, 18} + cell * 52, {46, 46}};
    page.fill(key, place == place_ ? kAccent : kPanel, 8);
    const char letter = letter_at(place);
    page.write(letter == ' ' ? "␣" : std::string{letter}, key,
               {22, place == place_ ? kNight : kInk, HorizontalAlign::center, true});
  }
  const auto name = [&](PadButton button) { return button_name(button, style); };
  page.write(
      fmt::format("{} type  ·  {} erase  ·  {} paste  ·  {} capitals  ·  {} enter  ·  {} close",
                  name(PadButton::a), name(PadButton::x), name(PadButton::y),
                  name(PadButton::left_shoulder), name(PadButton::start), name(PadButton::b)),
      {panel.corner + Vec2{0, 232}, {720, 36}}, {17, kQuietInk, HorizontalAlign::center});
}

}  // namespace tutti
