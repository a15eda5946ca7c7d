#include "client/screens/lobby_screen.hpp"

#include <fmt/core.h>

#include "client/screens/page.hpp"

namespace tutti {
namespace {

constexpr Rect kPreviewBox{{64, 150}, {608, 342}};
constexpr Rect kMembersBox{{712, 150}, {504, 438}};
constexpr std::size_t kMemberRows = 8;
constexpr float kMemberRowStep = 55;
constexpr double kPreviewStart = 0.25;  // Of the level: openings tend to be empty.

std::string options_line(const RoomState& room) {
  const MatchOptions& options = room.settings.options;
  std::string line = fmt::format("{}  ·  {}  ·  ", minutes_and_seconds(room.level.seconds),
                                 mode_name(options.mode));
  line += options.lives == 0
              ? "zen"
              : fmt::format("{} {}", options.lives, options.lives == 1 ? "life" : "lives");
  if (options.speed != MatchOptions{}.speed) line += fmt::format("  ·  {}% speed", options.speed);
  if (options.seed != Seed{}) line += fmt::format("  ·  seed {}", options.seed.value);
  return line;
}

std::pair<std::string_view, Color> state_of(const MemberState& member) {
  if (!member.connected) return {"away", kAlarm};
  if (member.spectator) return {"watching", kQuietInk};
  if (!member.has_level) return {"loading", kQuietInk};
  if (member.ready) return {"ready", kGood};
  return {"not ready", kQuietInk};
}

void draw_member(Page& page, const Rect& row, const MemberState& member, const RoomState& room,
                 bool is_self) {
  const auto [state, color] = state_of(member);
  page.fill(row, is_self ? faded(kAccent, 0.16F) : kPanel, 10);
  page.fill(Rect::around(row.corner + Vec2{26, row.size.y / 2}, {16, 16}), color, 4);
  page.write(member.name, {row.corner + Vec2{48, 0}, {260, row.size.y}}, {.bold = is_self});
  const std::string_view role = member.id == room.host ? "host" : member.bot ? "bot" : "";
  page.write(role, {row.corner + Vec2{316, 0}, {56, row.size.y}},
             {16, kQuietInk, HorizontalAlign::center});
  page.write(state, row.inset({18, 0}), {20, color, HorizontalAlign::right, member.ready});
}

// Where they do not all fit, one's own row still shows.
void draw_members(Page& page, const RoomState& room, const MemberState* self) {
  const std::size_t count = room.members.size();
  const std::size_t shown = count > kMemberRows ? kMemberRows - 1 : count;
  Rect row{kMembersBox.corner, {kMembersBox.size.x, kMemberRowStep - 7}};
  for (std::size_t i = 0; i < shown; ++i) {
    const bool is_self_below = i + 1 == shown && self != nullptr && self > &room.members[i];
    const MemberState& member = is_self_below ? *self : room.members[i];
    draw_member(page, row, member, room, &member == self);
    row.corner.y += kMemberRowStep;
  }
  if (shown == count) return;
  page.write(fmt::format("and {} more", count - shown), row,
             {20, kQuietInk, HorizontalAlign::center});
}

}  // namespace

bool LobbyScreen::is_ready() const { return session_.self() != nullptr && session_.self()->ready; }

Wish LobbyScreen::act(MenuAction action) {
  if (action == MenuAction::back) return Wish::quit;
  session_.request(is_ready() ? Request::unready : Request::ready);
  return Wish::stay;
}

std::string LobbyScreen::status_line(Instant now) const {
  const RoomState& room = *session_.room();
  if (room.match) return "A match is running";
  if (const std::optional<Duration> wait = session_.starts_in(now)) {
    return fmt::format("Starting in {:.0f} s", std::ceil(in_seconds(*wait)));
  }
  const auto ready = std::ranges::count_if(room.members, &MemberState::ready);
  const auto players = std::ranges::count(room.members, false, &MemberState::spectator);
  return fmt::format("{} of {} ready", ready, players);
}

void LobbyScreen::draw(Canvas& canvas, Instant now) {
  const RoomState& room = *session_.room();
  Page page = Page::over_backdrop(canvas, now);
  page.write(session_.server()->server_name, {{64, 36}, {800, 30}}, {20, kQuietInk});
  page.write(room.name, {{64, 64}, {760, 64}}, {.size = 48, .bold = true});
  page.write(status_line(now), {{856, 80}, {360, 48}}, {26, kAccent, HorizontalAlign::right, true});

  page.fill(kPreviewBox.inset({-3, -3}), faded(kWhite, 0.14F), 5);
  if (session_.level() && !session_.download_progress()) {
    draw_preview(canvas, page.to_pixels(kPreviewBox), now);
  } else {
    const float share = session_.download_progress().value_or(0);
    page.write(fmt::format("Downloading the level: {:.0f}%", share * 100), kPreviewBox,
               {.align = HorizontalAlign::center});
    page.bar(Rect::around(kPreviewBox.center() + Vec2{0, 36}, {400, 8}), share, kAccent);
  }
  page.write(room.level.title, {{64, 506}, {608, 46}}, {.size = 32, .bold = true});
  page.write(options_line(room), {{64, 552}, {608, 30}}, {20, kQuietInk});
  page.write(session_.server()->message_of_the_day, {{64, 592}, {1152, 44}},
             {.size = 18, .color = kQuietInk, .wrap = true});

  draw_members(page, room, session_.self());
  page.key_hints(
      std::array{KeyHint{"Enter", is_ready() ? "Not ready" : "Ready"}, KeyHint{"Esc", "Quit"}},
      664);
}

void LobbyScreen::draw_preview(Canvas& canvas, const Rect& pixels, Instant now) {
  if (!preview_ || preview_->id != session_.level()->loaded.id) {
    preview_.emplace(*session_.level(), Seed{1}, canvas.fonts());
    preview_since_ = now;
  }
  const Level& level = preview_->level();
  const double length = to_seconds(level.length, level.fps);
  const double seconds =
      std::fmod(length * kPreviewStart + in_seconds(now - preview_since_), length);
  const Scene& scene = preview_->timeline.sample(from_seconds(seconds, level.fps));
  preview_->renderer.draw(canvas, scene, Viewport{scene.camera, pixels});
}

}  // namespace tutti
