#include "client/screens/hud.hpp"

#include <fmt/core.h>

#include "client/render/avatar_renderer.hpp"

namespace tutti {
namespace {

constexpr float kMargin = 24;
constexpr float kHintSeconds = 5;
constexpr Duration kWorryingSilence = std::chrono::seconds{1};

void draw_progress(Page& page, const Level& level, LevelTime playhead) {
  const auto share_at = [&level](LevelTime time) {
    return static_cast<float>(to_frames(time) / to_frames(level.length));
  };
  const Rect bar = Rect::around({page.size().x / 2, kMargin + 4}, {520, 6});
  page.fill(bar.inset({-3, -3}), faded(kNight, 0.55F), 6);
  page.bar(bar, share_at(playhead), kInk);
  for (const Checkpoint& checkpoint : level.checkpoints) {
    if (checkpoint.time <= LevelTime{}) continue;
    const Vec2 center = bar.corner + bar.size * Vec2{share_at(checkpoint.time), 0.5F};
    page.fill(Rect::around(center, {4, 16}), checkpoint.time <= playhead ? kAccent : kQuietInk, 2);
  }
  page.write(minutes_and_seconds(std::ceil(to_seconds(level.length - playhead, level.fps))),
             {{bar.corner.x + bar.size.x + 14, kMargin - 10}, {90, 28}},
             {.size = 18, .bold = true, .halo = true});
}

void draw_lives(Page& page, const LiveMatch& match, const Avatar& own) {
  const int full = match.header().options.lives;
  if (full == 0) {
    page.write(fmt::format("Hits: {}", own.hits), {{kMargin, kMargin - 10}, {200, 28}},
               {.size = 20, .bold = true, .halo = true});
  }
  const float step = min_of(28, 330 / static_cast<float>(std::max(full, 1)));
  for (int life = 0; life < full; ++life) {
    const Vec2 center{kMargin + 10 + step * static_cast<float>(life), kMargin + 4};
    const Rect box = Rect::around(center, Vec2{step, step} * 0.72F);
    page.fill(box.inset({-2, -2}), faded(kNight, 0.55F), 6);
    page.fill(box, life < own.lives ? color_of(*match.slot()) : faded(kWhite, 0.16F), 4);
  }
}

void draw_players_left(Page& page, const Match& match) {
  if (match.avatars.size() < 2) return;
  const auto alive = std::ranges::count(match.avatars, AvatarStatus::alive, &Avatar::status);
  page.write(fmt::format("{} of {} left", alive, match.avatars.size()),
             {{page.size().x - kMargin - 200, kMargin - 10}, {200, 28}},
             {.size = 18, .align = HorizontalAlign::right, .bold = true, .halo = true});
}

void draw_countdown(Page& page, const LiveMatch& match, float seconds_left) {
  const Vec2 center = page.size() / 2;
  Label label{.size = 40, .align = HorizontalAlign::center, .bold = true, .halo = true};
  page.write(match.header().level_title, Rect::around(center + Vec2{0, 110}, {1000, 60}), label);

  const float freshness = seconds_left - std::floor(seconds_left);
  label.size = 120 + 40 * freshness * freshness;
  label.color = faded(kInk, min_of(1, 4 * freshness));
  page.write(fmt::format("{:.0f}", std::ceil(seconds_left)),
             Rect::around(center - Vec2{0, 150}, {400, 220}), label);
}

// A red frame that fades over the time for which a hit protects.
void draw_hit_flash(Page& page, const Avatar& own) {
  if (own.status != AvatarStatus::alive) return;
  const float strength = static_cast<float>(own.hit_protection) / kTicksPerSecond;
  const Color color = faded(kAlarm, 0.8F * strength * strength);
  const Vec2 size = page.size();
  constexpr float kWidth = 10;
  page.fill({{0, 0}, {size.x, kWidth}}, color);
  page.fill({{0, size.y - kWidth}, {size.x, kWidth}}, color);
  page.fill({{0, kWidth}, {kWidth, size.y - 2 * kWidth}}, color);
  page.fill({{size.x - kWidth, kWidth}, {kWidth, size.y - 2 * kWidth}}, color);
}

std::optional<std::string> trouble_of(const LiveMatch& match, Instant now) {
  if (match.match_time() && match.channel().quality(now).silence > kWorryingSilence) {
    return "The server is not answering…";
  }
  const std::optional<Desync>& desync = match.desync();
  if (!desync) return std::nullopt;
  return fmt::format("Out of sync at tick {}: {}", desync->mismatch.tick.index,
                     desync->persistent ? "what you see may differ from the server's match"
                                        : "the match was computed again");
}

void draw_footer(Page& page, const ClientSession& session, float seconds) {
  const LiveMatch& match = *session.match();
  const Avatar* own = own_avatar(match);
  const float y = page.size().y - 48;
  if (own == nullptr) return page.banner("You are watching, and can play the next match", y, kInk);
  if (own->status == AvatarStatus::down) {
    return page.banner("You are down until a teammate reaches a checkpoint", y, kInk);
  }
  if (own->status == AvatarStatus::out) {
    const bool has_voted = session.self() != nullptr && session.self()->voted_to_end;
    return page.banner(has_voted ? "You are out, and have voted to end the match"
                                 : "You are out. Watch, or press Enter to vote to end the match",
                       y, kInk);
  }
  if (seconds >= kHintSeconds) return;
  page.key_hints(
      std::array{KeyHint{"WASD / Arrows", "Move"}, KeyHint{"Space", "Dash through danger"},
                 KeyHint{"Mouse", "Hold to steer"}},
      y, min_of(1, kHintSeconds - seconds));
}

}  // namespace

const Avatar* own_avatar(const LiveMatch& match) {
  const std::vector<Avatar>& avatars = match.predicted().avatars;
  const std::optional<Slot> slot = match.slot();
  return slot && slot->index < avatars.size() ? &avatars[slot->index] : nullptr;
}

bool is_out(const LiveMatch& match) {
  const Avatar* own = own_avatar(match);
  return own != nullptr && own->status == AvatarStatus::out;
}

void draw_hud(Page& page, const ClientSession& session, LevelTime playhead, Instant now) {
  const LiveMatch& match = *session.match();
  if (const Avatar* own = own_avatar(match)) {
    draw_hit_flash(page, *own);
    draw_lives(page, match, *own);
  }
  draw_progress(page, match.level().baked->level(), playhead);
  draw_players_left(page, match.predicted());

  const auto seconds = static_cast<float>(in_seconds(match.match_time().value_or(Duration{})));
  if (seconds < 0) draw_countdown(page, match, -seconds);
  if (seconds > 0 && match.is_catching_up()) page.banner("Catching up…", page.size().y / 2, kInk);
  if (const auto trouble = trouble_of(match, now)) page.banner(*trouble, 80, kAlarm);
  draw_footer(page, session, seconds);
}

}  // namespace tutti
