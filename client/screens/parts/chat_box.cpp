#include "client/screens/parts/chat_box.hpp"

#include <fmt/format.h>

#include "client/render/avatar_renderer.hpp"

namespace tutti {
namespace {

constexpr float kChatLineHeight = 23;

// Gives the height that it took, above `space`'s lower edge.
float draw_chat_line(Page& page, const ChatLine& line, const Rect& space) {
  const bool is_notice = line.name.empty();
  const Label label{.size = 17, .color = is_notice ? kQuietInk : kInk, .wrap = true};
  // Wrapping leaves lines short, and where this guesses too few the text shrinks.
  const float width = page.width_of(line.text, label);
  const float lines = width < space.size.x ? 1 : std::ceil(width * 1.15F / space.size.x);
  const Vec2 size{space.size.x, lines * kChatLineHeight};
  const Vec2 corner = space.corner + Vec2{0, space.size.y - size.y};
  page.write(line.text, {corner, size}, label);
  if (is_notice) return size.y + 6;
  constexpr float kKeyWidth = 140;
  const Rect above{corner - Vec2{0, 20}, {size.x, 20}};
  page.write(line.from.hex(), above, {13, kQuietInk, HorizontalAlign::right});
  page.write(line.name, {above.corner, above.size - Vec2{kKeyWidth, 0}},
             {.size = 15, .color = color_of(Slot{line.from.bytes.front()}), .bold = true});
  return size.y + 26;
}

}  // namespace

void ChatBox::run(Ui& ui, ClientSession& session, const Rect& box) {
  Page& page = ui.page();
  const Rect log{box.corner, box.size - Vec2{0, 54}};
  const std::deque<ChatLine>& chat = session.chat();
  if (lines_back_ + 1 < chat.size() && ui.take(MenuAction::scroll_up)) ++lines_back_;
  if (lines_back_ > 0 && ui.take(MenuAction::scroll_down)) --lines_back_;

  page.fill(log, faded(kDialog, 0.9F), 10);
  Rect space = log.inset({14, 8});
  page.canvas().clip(page.to_pixels(space));
  for (std::size_t back = lines_back_; back < chat.size() && space.size.y > 0; ++back) {
    space.size.y -= draw_chat_line(page, chat[chat.size() - 1 - back], space);
  }
  page.canvas().clip(std::nullopt);

  run_field(ui, session, {box.corner + Vec2{0, box.size.y - 44}, {box.size.x, 44}});
}

bool ChatBox::run_field(Ui& ui, ClientSession& session, const Rect& box) {
  const int days = session.server() ? session.server()->chat_kept_days : 0;
  const std::string hint = days == 0 ? "Say something…"
                                     : fmt::format("Chat is kept {} {} for moderators", days,
                                                   days == 1 ? "day" : "days");
  if (!ui.text_field(draft_, hint, box)) return false;
  if (!draft_.text().empty() && session.is_connected()) {
    session.say(draft_.text());
    draft_.set({});
    lines_back_ = 0;
  }
  return true;
}

void ChatTicker::draw(Page& page, const ClientSession& session, Instant now) {
  constexpr std::size_t kMaxLines = 3;
  constexpr Duration kShownFor = std::chrono::seconds{6};
  const std::deque<ChatLine>& chat = session.chat();
  const std::size_t fresh =
      session.chat_lines_heard() - std::exchange(heard_, session.chat_lines_heard());
  for (std::size_t back = std::min({fresh, chat.size(), kMaxLines}); back > 0; --back) {
    const ChatLine& line = chat[chat.size() - back];
    if (!line.name.empty()) shown_.emplace_back(line, now);  // The server's own become notices.
  }
  while (!shown_.empty() && (shown_.size() > kMaxLines || now - shown_.front().second > kShownFor))
    shown_.pop_front();
  float top = page.size().y - 130 - 26 * static_cast<float>(shown_.size());
  for (const auto& [line, since] : shown_) {
    const Label name{
        .size = 17, .color = color_of(Slot{line.from.bytes.front()}), .bold = true, .halo = true};
    const float width = min_of(page.width_of(line.name, name) + 4, 180);
    page.write(line.name, {{24, top}, {width, 26}}, name);
    page.write(line.text, {{32 + width, top}, {560, 26}}, {.size = 17, .halo = true});
    top += 26;
  }
}

}  // namespace tutti
