#include "client/screens/parts/hud.hpp"

#include <fmt/format.h>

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
    const Color reached = checkpoint.heal ? kGood : kAccent;
    page.fill(Rect::around(center, {10, 20}), faded(kNight, 0.55F), 5);
    page.fill(Rect::around(center, {4, 14}), checkpoint.time <= playhead ? reached : kQuietInk, 2);
  }
  page.write(minutes_and_seconds(std::ceil(to_seconds(level.length - playhead, level.fps))),
             {{bar.corner.x + bar.size.x + 14, kMargin - 10}, {90, 28}},
             {.size = 18, .bold = true, .halo = true});
}

// `name` goes beside them, on a couch.
void draw_lives(Page& page, const Match& match, Slot slot, float top, std::string_view name) {
  const Avatar& own = match.avatars[slot.index];
  const int full = match.options.lives;
  if (full == 0) {
    page.write(fmt::format("Hits: {}", own.hits), {{kMargin, top - 10}, {200, 28}},
               {.size = 20, .bold = true, .halo = true});
  }
  const float step =
      min_of(28, (name.empty() ? 330.0F : 200.0F) / static_cast<float>(std::max(full, 1)));
  for (int life = 0; life < full; ++life) {
    const Vec2 center{kMargin + 10 + step * static_cast<float>(life), top + 4};
    const Rect box = Rect::around(center, Vec2{step, step} * 0.72F);
    page.fill(box.inset({-2, -2}), faded(kNight, 0.55F), 6);
    page.fill(box, life < own.lives ? color_of(slot) : faded(kWhite, 0.16F), 4);
  }
  page.write(
      name,
      {{kMargin + (full == 0 ? 100 : step * static_cast<float>(full) + 4), top - 10}, {140, 28}},
      {.size = 17, .color = color_of(slot), .bold = true, .halo = true});
}

void draw_players_left(Page& page, const Match& match) {
  if (match.avatars.size() < 2) return;
  const auto alive = std::ranges::count(match.avatars, AvatarStatus::alive, &Avatar::status);
  page.write(fmt::format("{} of {} left", alive, match.avatars.size()),
             {{page.size().x - kMargin - 240, kMargin - 10}, {200, 28}},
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

void draw_rewind(Page& page, const Match& match) {
  if (!match.is_rewinding()) return;
  const float stillness = 1 - static_cast<float>(match.pace) / kRampTicks;
  page.dim(0.75F * stillness);
  const Vec2 center = page.size() / 2;
  for (const float x : {-22.0F, 26.0F})
    page.arrow(center + Vec2{x, -70}, {-30, 0}, faded(kInk, stillness));
  page.write("Back to the checkpoint", Rect::around(center, {900, 60}),
             {40, faded(kInk, stillness), HorizontalAlign::center, true});
}

std::string plight_when_out(bool has_voted, const HudStyle& style) {
  const Device device = style.controls.latest_device();
  if (style.is_alone)
    return fmt::format("You are out. Press {} to try again, or {} for the menu",
                       style.controls.label_of(Move::retry, device),
                       style.controls.label_of(Move::pause, device));
  if (has_voted) return "You are out, and have voted to end the match";
  return fmt::format("You are out. Watch, or press {} to vote to end the match",
                     style.controls.label_of(Move::pause, device));
}

// While anyone in the window is alive, it speaks to them.
std::optional<std::string> plight_of(const MatchPicture& picture, bool has_voted,
                                     const HudStyle& style) {
  const Match& match = picture.match;
  const bool is_rescue = match.options.mode == Mode::rescue;
  if (match.is_rewinding()) return std::nullopt;
  const Avatar& own = match.avatars[std::ranges::min(picture.own_slots(), {}, [&](Slot slot) {
                                      return match.avatars[slot.index].status;
                                    }).index];
  if (own.is_alive()) {
    const auto ghost = std::ranges::find_if(match.avatars, [](const Avatar& other) {
      return other.is_down() && !other.is_returning();
    });
    if (!is_rescue || ghost == match.avatars.end()) return std::nullopt;
    return fmt::format("Touch {}'s ghost to bring them back",
                       picture.players[ghost - match.avatars.begin()].name);
  }
  if (own.status == AvatarStatus::out) return plight_when_out(has_voted, style);
  if (own.rescuing > 0) return "Rescued! You are coming back";
  if (own.reviving > 0) return "Checkpoint! You are coming back";
  if (match.wipe_in > 0) return match.avatars.size() > 1 ? "Everyone is down" : "You are down";
  return is_rescue ? "You are a ghost: drift to a teammate, whose touch brings you back"
                   : "You are down until a teammate reaches a checkpoint";
}

void draw_hints(Page& page, const HudStyle& style, float y, float opacity) {
  const Controls& controls = style.controls;
  const Device device = controls.latest_device();
  std::string moves = "Stick";
  if (!device.is_pad()) {
    moves.clear();
    for (const KeyCode key : std::span{style.settings.keys.keys}.first(4))
      moves += controls.key_labels().of(key) + " ";
    moves += "/ Arrows";
  }
  const std::string dash = controls.label_of(Move::dash, device);
  const std::string retry = controls.label_of(Move::retry, device);
  std::vector<KeyHint> hints{{moves, "Move"}, {dash, "Dash through danger"}};
  if (!device.is_pad()) hints.push_back({"Mouse", "Hold to steer"});
  if (style.is_alone) hints.push_back({retry, "Retry"});
  if (!style.is_alone && !device.is_pad()) hints.push_back({"Enter", "Chat"});
  page.key_hints(hints, y, opacity);
}

void draw_footer(Page& page, const ClientSession& session, const MatchPicture& picture,
                 const HudStyle& style, float seconds) {
  const float y = page.size().y - 48;
  if (!picture.own) return page.banner("You are watching", y, kInk);
  const bool has_voted = session.self() != nullptr && session.self()->voted_to_end;
  if (const auto plight = plight_of(picture, has_voted, style))
    return page.banner(*plight, y, kInk);
  if (seconds < kHintSeconds) draw_hints(page, style, y, min_of(1, kHintSeconds - seconds));
}

}  // namespace

std::optional<Slot> own_slot(const LiveMatch& match) {
  const std::optional<Slot> slot = match.slot();
  return slot && slot->index < match.predicted().avatars.size() ? slot : std::nullopt;
}

void draw_match_state(Page& page, const MatchPicture& picture, const Level& level) {
  draw_rewind(page, picture.match);
  float top = kMargin;
  for (const Slot slot : picture.own_slots()) {
    draw_lives(page, picture.match, slot, top,
               picture.couch.empty() ? "" : picture.players[slot.index].name);
    top += 28;
  }
  draw_progress(page, level, std::min(picture.frame.playhead, level.length));
  draw_players_left(page, picture.match);
}

void draw_link_quality(Page& page, const LinkQuality& quality) {
  const double milliseconds = 1000 * in_seconds(quality.round_trip);
  int bars = 3;
  if (milliseconds > 150 || quality.loss > 0.03F) bars = 2;
  if (milliseconds > 350 || quality.loss > 0.15F || quality.silence > kWorryingSilence) bars = 1;
  const Color color = std::array{kAlarm, kCaution, kGood}.at(bars - 1);
  const Vec2 corner = page.size() - Vec2{kMargin + 18, 14};
  for (int bar = 0; bar < 3; ++bar) {
    const auto place = static_cast<float>(bar);
    const float height = 6 + 5 * place;
    page.fill({corner + Vec2{7 * place, -height}, {5, height}},
              bar < bars ? color : faded(kWhite, 0.2F), 1);
  }
  page.write(fmt::format("{:.0f} ms  ·  {:.0f}% loss{}", milliseconds, 100 * quality.loss,
                         quality.tunnelled ? "  ·  no UDP" : ""),
             {corner - Vec2{308, 20}, {300, 24}},
             {.size = 15, .align = HorizontalAlign::right, .halo = true});
}

void draw_live_hud(Page& page, const ClientSession& session, const MatchPicture& picture,
                   const HudStyle& style, Instant now) {
  const LiveMatch& match = *session.match();
  // On a couch the frame would not tell who was hit.
  if (picture.own && picture.couch.empty() && !style.settings.render.calm)
    draw_hit_flash(page, picture.match.avatars[picture.own->index]);
  const auto seconds = static_cast<float>(in_seconds(match.match_time().value_or(Duration{})));
  if (seconds < 0) draw_countdown(page, match, -seconds);
  if (seconds > 0 && match.is_catching_up()) page.banner("Catching up…", page.size().y / 2, kInk);
  if (match.match_time() && match.channel().quality(now).silence > kWorryingSilence) {
    page.banner("The server is not answering…", 170, kAlarm);
  }
  draw_footer(page, session, picture, style, seconds);
}

}  // namespace tutti
