#include "client/screens/play_screen.hpp"

#include <fmt/core.h>

#include "client/screens/hud.hpp"

namespace tutti {
namespace {

constexpr Duration kQuitQuestionTime = std::chrono::seconds{3};

std::vector<ShownAvatar> shown_avatars(const LiveMatch& match, const MatchFrame& frame) {
  const std::span<const PlayerInfo> players = match.confirmed().players();
  std::vector<ShownAvatar> shown;
  for (const Avatar& avatar : match.predicted().avatars) {
    const std::size_t index = shown.size();
    shown.push_back({.state = avatar});
    if (index < players.size()) shown.back().name = players[index].name;
    if (index < frame.positions.size()) shown.back().state.position = frame.positions[index];
  }
  return shown;
}

}  // namespace

PlayScreen::PlayScreen(ClientSession& session, Controls& controls, Fonts& fonts)
    : session_(session),
      controls_(controls),
      view_(session.match()->level(), session.match()->header().options.seed, fonts) {
  for (const std::string& warning : view_.renderer.warnings()) {
    fmt::print(stderr, "warning: {}\n", warning);
  }
  session_.set_input_source([this](const Match&, Timeline&, Slot) { return take_input(); });
}

PlayScreen::~PlayScreen() { session_.set_input_source({}); }

Input PlayScreen::take_input() {
  const Input input = controls_.input(
      [this](Vec2 pixel) { return viewport_ ? viewport_->view_point(pixel) : Vec2{}; });
  controls_.forget_taps();
  return input;
}

bool PlayScreen::is_asking_to_quit() const {
  return quit_asked_at_ && *drawn_at_ - *quit_asked_at_ < kQuitQuestionTime;
}

Wish PlayScreen::act(MenuAction action) {
  if (action == MenuAction::confirm && is_out(*session_.match())) {
    session_.request(Request::vote_to_end);
  }
  if (action != MenuAction::back) return Wish::stay;
  if (is_asking_to_quit()) return Wish::quit;
  quit_asked_at_ = drawn_at_;
  return Wish::stay;
}

void PlayScreen::draw(Canvas& canvas, Instant now) {
  const LiveMatch& match = *session_.match();
  const MatchFrame frame = match.frame();
  const std::vector<ShownAvatar> shown = shown_avatars(match, frame);
  avatars_.advance(shown, static_cast<float>(in_seconds(now - drawn_at_.value_or(now))));
  drawn_at_ = now;
  if (match.predicted().tick == Tick{}) controls_.forget_taps();

  const std::optional<Slot> own = own_avatar(match) != nullptr ? match.slot() : std::nullopt;
  // Nothing is alive at a level's very end, and its last picture should stay until the results.
  const LevelTime time = std::min(frame.playhead, view_.level().length - LevelTime{1});
  const Scene& scene = view_.timeline.sample(time, own ? shown[own->index].state.position : Vec2{});
  viewport_.emplace(scene.camera, Rect{{}, canvas.size()});
  const AvatarFrame avatars{shown, own, match.header().options.lives, scene.player, *viewport_};
  view_.renderer.draw(canvas, scene, *viewport_, [&] { avatars_.draw_bodies(canvas, avatars); });
  avatars_.draw_markers(canvas, avatars);

  Page page{canvas, viewport_->frame()};
  draw_hud(page, session_, time, now);
  if (is_asking_to_quit()) page.banner("Press Esc again to leave", page.size().y / 2, kInk);
}

}  // namespace tutti
