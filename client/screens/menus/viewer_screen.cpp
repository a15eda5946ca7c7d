#include <SFML/Window/Keyboard.hpp>
#include <fmt/format.h>

#include "client/screens/parts/hud.hpp"
#include "client/screens/parts/match_sound.hpp"
#include "client/screens/parts/player_label.hpp"
#include "client/screens/screen.hpp"
#include "client/screens/state/replay_player.hpp"
#include "client/screens/tick_blend.hpp"
#include "shared/replay/hit_history.hpp"

namespace tutti {
namespace {

constexpr std::array kViewerSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0};
constexpr int kUsualViewerSpeed = 3;
constexpr int kSeekStepSeconds = 5;
constexpr Duration kSeekTimePerFrame = std::chrono::milliseconds{25};
constexpr Duration kViewerBarTime = std::chrono::seconds{4};

void draw_shown_input(Page& page, Input input, Color color) {
  const Vec2 center{84, 446};
  page.fill(Rect::around(center + Vec2{0, 18}, {104, 136}), faded(kNight, 0.8F), 14);
  const Vec2 direction = input.direction() * Vec2{1, -1};
  for (const Vec2 way : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    page.arrow(center + way * 27, way * 11,
               dot(way, direction) > 0.2F ? color : faded(kWhite, 0.18F));
  }
  if (input.is_cursor()) page.fill(Rect::around(center, {16, 16}), color, 8);
  const Rect dash = Rect::around(center + Vec2{0, 62}, {80, 26});
  page.fill(dash, input.dash() ? color : faded(kWhite, 0.18F), 8);
  page.write("Dash", dash, {15, input.dash() ? kNight : kInk, HorizontalAlign::center, true});
}

class ViewerScreen final : public Screen {
 public:
  ViewerScreen(Context& context, ReplayToWatch watched)
      : context_(context),
        view_(watched.level, watched.replay->header.options.seed, context.fonts),
        sound_(context, watched.level.loaded),
        options_(context.settings.render),
        scout_(watched),
        player_(std::move(watched)) {
    const std::vector<PlayerInfo>& players = player_.replay().header.players;
    const auto own =
        std::ranges::find(players, context.visitor.identity.public_key(), &PlayerInfo::key);
    if (own != players.end()) followed_ = static_cast<int>(own - players.begin());
    if (const std::optional<Slot> slot = player_.watched().followed) followed_ = slot->index;
  }

  void run(const Frame& frame) override {
    advance(frame.now);
    scout_.run_for(std::chrono::milliseconds{4},
                   [this](const Match& match) { hits_.observe(match); });
    const Playback& playback = player_.playback();
    const Match& match = playback.match();
    const float share = clamp_to(static_cast<float>(position_ + 1 - match.tick.index), 0, 1);
    MatchPicture picture{match, blend_ticks(player_.earlier(), match, share), playback.players()};
    if (followed_ >= 0 && followed_ < std::ssize(match.avatars))
      picture.own = Slot{static_cast<std::uint16_t>(followed_)};
    sound_.follow(picture,
                  is_paused_ || !has_arrived_ ? 0 : static_cast<float>(kViewerSpeeds.at(speed_)));
    Page page{frame.canvas, view_.draw_match(frame.canvas, picture, options_, frame.now).frame()};
    draw_match_state(page, picture, view_.level());
    if (const std::optional<Mismatch>& mismatch = playback.first_mismatch()) {
      page.banner(fmt::format("From tick {} on, this is not the match that was recorded",
                              mismatch->tick.index),
                  170, kAlarm);
    }

    Ui ui{Page::centered(frame.canvas), frame.event, ui_};
    if (shows_inputs_ && picture.own)
      draw_shown_input(ui.page(), playback.inputs()[followed_], color_of(*picture.own));
    for (const KeyCode key : frame.event.keys) {
      if (key.value == sf::Keyboard::Comma) step_by(-1);
      if (key.value == sf::Keyboard::Period) step_by(1);
    }
    if (is_paused_) context_.showing = fmt::format("tick={}", present().index);
    if (frame.event.action != MenuAction::none || !touched_at_ || is_paused_ || clip_from_)
      touched_at_ = frame.now;
    if (frame.now - *touched_at_ < kViewerBarTime) run_bar(ui);
  }

 private:
  [[nodiscard]] double length() const { return player_.replay().ticks.index; }

  [[nodiscard]] Tick present() const {
    return {static_cast<std::int32_t>(std::ceil(std::clamp(position_, 0.0, length())))};
  }
  [[nodiscard]] std::optional<Slot> followed() const {
    const bool exists = followed_ >= 0 && followed_ < std::ssize(player_.playback().players());
    return exists ? std::optional{Slot{static_cast<std::uint16_t>(followed_)}} : std::nullopt;
  }

  void step_by(int ticks) {
    is_paused_ = true;
    position_ = present().index + ticks;
  }

  void advance(Instant now) {
    const double elapsed = in_seconds(now - advanced_at_.value_or(now));
    advanced_at_ = now;
    if (!is_paused_ && has_arrived_)
      position_ += elapsed * kTicksPerSecond * kViewerSpeeds.at(speed_);
    position_ = std::clamp(position_, 0.0, length());
    if (position_ == length()) is_paused_ = true;
    do {
      has_arrived_ = player_.run_towards(present(), TickCount{30});
    } while (!has_arrived_ && steady_now() - now < kSeekTimePerFrame);
  }

  void run_track(Ui& ui) {
    constexpr Rect kTrack{{56, 548}, {1168, 40}};
    const auto point_at = [&](double tick) {
      return kTrack.corner +
             kTrack.size *
                 Vec2{clamp_to(static_cast<float>(tick / std::max(length(), 1.0)), 0, 1), 0.5F};
    };
    if (const std::optional<float> share = ui.take_click(kTrack)) position_ = *share * length();
    Page& page = ui.page();
    page.bar(kTrack.inset({0, 16}), static_cast<float>(position_ / std::max(length(), 1.0)),
             kAccent);
    if (clip_from_) {
      const Vec2 from = point_at(clip_from_->index);
      const Vec2 until = point_at(position_);
      page.fill(Rect::around((from + until) / 2, {std::abs(until.x - from.x) + 4, 18}),
                faded(kCaution, 0.7F), 4);
    }
    for (const HitMark& hit : followed() ? hits_.of(*followed()) : std::span<const HitMark>{})
      page.fill(Rect::around(point_at(hit.tick.index), hit.is_fall ? Vec2{7, 30} : Vec2{5, 22}),
                kAlarm, 2);
    page.fill(Rect::around(point_at(position_), {18, 18}), kInk, 9);
  }

  void run_seeking(Ui& ui) {
    if (ui.button(is_paused_ ? "Play" : "Pause", {{48, 594}, {120, 44}}, Emphasis::primary)) {
      is_paused_ = !is_paused_;
      if (position_ == length()) position_ = 0;
    }
    const Steps either_way{position_ > 0 ? -1 : 0, position_ < length() ? 1 : 0};
    const std::string time =
        fmt::format("{} / {}", minutes_and_seconds(position_ / kTicksPerSecond),
                    minutes_and_seconds(length() / kTicksPerSecond));
    int jump = 0;
    ui.chooser("Seek", time, jump, either_way, {{180, 594}, {296, 44}});
    position_ += jump * kSeekStepSeconds * kTicksPerSecond;
    int ticks = 0;
    if (ui.chooser("Tick", std::to_string(present().index), ticks, either_way,
                   {{488, 594}, {340, 44}}))
      step_by(ticks);
  }

  void run_clip_button(Ui& ui) {
    const std::string_view label = context_.clip.is_busy() ? "Saving the clip…"
                                   : clip_from_            ? "Save the clip"
                                                           : "Clip from here";
    if (!ui.button(label, {{840, 594}, {184, 44}}) || context_.clip.is_busy()) return;
    const std::optional<Tick> from = std::exchange(clip_from_, {});
    if (!from) {
      clip_from_ = present();
      context_.notice = "Play or seek to where the clip ends, and save it";
    } else if (*from != present()) {
      ReplayToWatch run = player_.watched();
      run.followed = followed();
      context_.clip.start(
          {std::move(run), std::min(*from, present()), std::max(*from, present()), options_},
          context_.files.clips);
    }
  }

  void race() {
    if (context_.is_in_a_room && !std::exchange(is_warned_, true)) {
      context_.notice =
          "A race leaves your room, and ends a game that you host. Press again to go ahead";
      return;
    }
    ReplayToWatch run = player_.watched();
    run.followed = followed();
    const std::string& name = player_.playback().players()[followed_].name;
    context_.destination =
        race_against(std::make_shared<Rival>(std::move(run), name), context_.files.local_server);
  }

  void run_bar(Ui& ui) {
    ui.page().fill({{32, 540}, {1216, 166}}, faded(kNight, 0.88F), 16);
    run_seeking(ui);
    run_track(ui);
    run_clip_button(ui);
    if (followed() && ui.button("Race this run", {{1036, 594}, {196, 44}})) race();
    const std::span<const PlayerInfo> players = player_.playback().players();
    if (ui.button("Back", {{48, 650}, {120, 44}}) || ui.take_back())
      context_.destination = player_.watched().back_to;
    ui.chooser("Speed", fmt::format("{:g}×", kViewerSpeeds.at(speed_)), speed_,
               {0, static_cast<int>(kViewerSpeeds.size()) - 1}, {{180, 650}, {296, 44}});
    ui.chooser("Follow", followed() ? name_with_key(players[followed_]) : "Nobody", followed_,
               {.min = -1, .max = static_cast<int>(players.size()) - 1, .wraps = true},
               {{488, 650}, {340, 44}});
    ui.toggle("Inputs", shows_inputs_, {{840, 650}, {184, 44}});
    ui.toggle("Hitboxes", options_.show_hitboxes, {{1036, 650}, {196, 44}});
    options_.show_colliders = options_.show_hitboxes;
  }

  Context& context_;
  LevelView view_;
  MatchSound sound_;
  RenderOptions options_;
  ReplayPlayer scout_;  // It runs ahead, to find the hits.
  HitHistory hits_;
  ReplayPlayer player_;
  std::optional<Tick> clip_from_;
  UiState ui_;
  double position_ = 0;  // In ticks.
  int speed_ = kUsualViewerSpeed;
  int followed_ = 0;  // A slot, or -1.
  bool is_warned_ = false;
  bool is_paused_ = false;
  bool has_arrived_ = true;
  bool shows_inputs_ = true;
  std::optional<Instant> advanced_at_;
  std::optional<Instant> touched_at_;
};

}  // namespace

std::unique_ptr<Screen> make_viewer_screen(Context& context, ReplayToWatch watched) {
  return std::make_unique<ViewerScreen>(context, std::move(watched));
}

}  // namespace tutti
