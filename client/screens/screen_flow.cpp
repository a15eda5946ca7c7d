#include "client/screens/screen_flow.hpp"

#include <thread>

#include <fmt/format.h>

#include "client/profile/settings_file.hpp"
#include "client/screens/state/background_worker.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {
namespace {

Duration reading_time(std::string_view sentence) {
  return std::chrono::seconds{3} + std::chrono::milliseconds{50} * sentence.size();
}

void draw_notice(Page& page, std::string_view sentence) {
  constexpr float kLineWidth = 880;
  const Label label{.size = 20, .align = HorizontalAlign::center, .wrap = true};
  const float width = page.width_of(sentence, label) + 8;
  const Vec2 size{min_of(width, kLineWidth + 60), 28 * std::ceil(width / kLineWidth)};
  // On the right, since headings are on the left.
  const Rect text{{page.size().x - size.x - 70, 100}, size};
  page.fill(text.inset({-22, -12}), kCaution, 14);
  page.fill(text.inset({-20, -10}), kDialog, 12);
  page.write(sentence, text, label);
}

// The countdown of a retry is too short for any other.
Transition retry_transition(const Settings& settings) {
  return {*find_transition("crossfade"),
          {settings.transition_ease},
          std::chrono::milliseconds{std::min(settings.transition_ms, 150)}};
}

std::string_view usual_effect(Place from, Place to) {
  if (to == Place::play || to == Place::viewer) return "cube";
  if (to == Place::results) return "white";
  if (to == Place::failure || from == Place::play || from == Place::viewer) return "black";
  return "crossfade";
}

}  // namespace

Transition transition_between(Place from, Place to, const Settings& settings) {
  std::string_view name = settings.render.calm ? "crossfade" : usual_effect(from, to);
  if (!settings.transition.empty()) name = settings.transition;
  if (from == Place::gone || to == Place::gone) name = "crossfade";  // From black, or to it.
  Duration duration = std::chrono::milliseconds{settings.transition_ms};
  // What is more than a blend needs longer to be understood.
  if (name != "crossfade") duration *= name == "cube" ? 3 : 2;
  return {*find_transition(name), {settings.transition_ease}, duration};
}

ScreenFlow::ScreenFlow(Context& context, Compositor& compositor)
    : context_(context),
      compositor_(compositor),
      level_cache_(std::make_shared<LevelFolders>(context.files.level_cache,
                                                  context.files.history / "levels"),
                   BackgroundWorker{}),
      reporter_(context.history, context.files.desyncs),
      saved_settings_(context.settings) {}

void ScreenFlow::end_visit() {
  if (!visit_) return;
  screen_.reset();
  visit_.reset();
}

void ScreenFlow::go_to(Place place) {
  chosen_ = place;
  if (!visit_) return;
  // Closing the window keeps the avatar for a return; walking out gives it up.
  if (place == Place::rooms || (!is_on_a_server(place) && place != Place::gone))
    visit_->leave_room();
  if (!is_on_a_server(place)) end_visit();
  if (place == Place::lobby && shown_.first == Place::results) dismissed_ = shown_.second;
}

Status ScreenFlow::set_out_for(Destination destination) {
  if (auto* plan = std::get_if<VisitPlan>(&destination)) {
    if (visit_) go_to(visit_->origin());
    if (chosen_ == Place::finding) chosen_ = Place::join;
    Result<std::unique_ptr<Visit>> visit =
        Visit::start(std::move(*plan), context_.visitor, level_cache_);
    if (!visit) return visit.error();
    visit_ = *std::move(visit);
    has_remembered_server_ = has_met_community_ = has_failed_ = false;
  } else if (auto* sought = std::get_if<CodePlan>(&destination)) {
    sought_ = std::move(*sought);
    go_to(Place::finding);
  } else if (auto* watched = std::get_if<ReplayToWatch>(&destination)) {
    watched_ = std::move(*watched);
    chosen_ = Place::viewer;  // A ranked run is watched without leaving its server.
  } else {
    go_to(std::get<Place>(destination));
  }
  return Ok{};
}

ScreenFlow::Spot ScreenFlow::wanted_spot() const {
  if (!visit_) return {chosen_, {}};
  const ClientSession& session = visit_->session();
  if (session.failure()) return {Place::failure, {}};
  if (visit_->is_restarting()) return shown_;
  const bool is_browsing = chosen_ == Place::boards || chosen_ == Place::viewer;
  if (const LiveMatch* match = session.match()) {
    const MatchId& id = match->header().id;
    if (!match->is_over()) return {Place::play, id};
    if (match->end() != nullptr && dismissed_ != id && !is_browsing) return {Place::results, id};
  }
  if (is_browsing) return {chosen_, {}};
  if (session.room() && !visit_->is_alone()) {
    const bool is_arranging = chosen_ == Place::room_setup || chosen_ == Place::upload;
    return {is_arranging && session.is_host() ? chosen_ : Place::lobby, {}};
  }
  return {session.server() && !visit_->wants_a_room() ? Place::rooms : Place::waiting, {}};
}

std::unique_ptr<Screen> ScreenFlow::make_screen(Place place) {
  switch (place) {
    case Place::menu: return make_menu_screen(context_);
    case Place::levels: return make_levels_screen(context_);
    case Place::join: return make_join_screen(context_);
    case Place::finding: return make_finding_screen(context_, *std::exchange(sought_, {}));
    case Place::host: return make_host_screen(context_);
    case Place::replays: return make_replays_screen(context_);
    case Place::viewer: return make_viewer_screen(context_, *std::exchange(watched_, {}));
    case Place::settings: return make_settings_screen(context_);
    case Place::studio: return context_.make_studio_screen();
    case Place::waiting: return make_waiting_screen(context_, *visit_);
    case Place::failure: return make_failure_screen(context_, *visit_);
    case Place::rooms: return make_rooms_screen(context_, *visit_);
    case Place::lobby: return make_lobby_screen(context_, *visit_);
    case Place::room_setup: return make_room_setup_screen(context_, *visit_);
    case Place::upload: return make_upload_screen(context_, *visit_);
    case Place::play: return make_play_screen(context_, *visit_);
    case Place::results: return make_results_screen(context_, *visit_);
    case Place::boards: return make_boards_screen(context_, *visit_);
    case Place::gone: break;
  }
  return nullptr;
}

void ScreenFlow::follow_session() {
  const Spot wanted = wanted_spot();
  if (wanted == shown_ && (screen_ || wanted.first == Place::gone)) return;
  if (shown_.first == Place::play && wanted.first == Place::lobby) {
    context_.notice = "The match ended without a result";
  }
  const bool is_retry = wanted.first == Place::play && visit_->is_alone() &&
                        (shown_.first == Place::play || shown_.first == Place::results);
  compositor_.begin(is_retry ? retry_transition(context_.settings)
                             : transition_between(shown_.first, wanted.first, context_.settings));
  shown_ = wanted;
  chosen_ = wanted.first;
  screen_.reset();  // First, since it may let go of what the next one takes.
  screen_ = make_screen(wanted.first);
  save_settings();
}

void ScreenFlow::update_visit() {
  if (const std::optional<Refusal> refusal = visit_->update()) {
    if (refusal->scope == RefusalScope::room) print_warning(refusal->reason);
    context_.notice = refusal->reason;
  }
  // The lobby shows it in its chat.
  std::optional<std::string> announcement = visit_->session().take_announcement();
  if (announcement && place() != Place::lobby) context_.notice = std::move(announcement);
  const ClientSession& session = visit_->session();
  if (session.failure() && !has_failed_) fail(*session.failure());
  learn_community();
  for (ClientSession* seat : visit_->couch_sessions()) {
    if (seat != nullptr) strikes_.follow(context_, *seat);
  }
  const auto* joining = std::get_if<JoiningPlan>(&visit_->plan());
  if (joining != nullptr && session.server() && !std::exchange(has_remembered_server_, true)) {
    context_.settings.remember(joining->invite);
    save_settings();
  }
  if (std::optional<std::string> news = news_.follow(session)) context_.notice = std::move(news);
  if (session.match() == nullptr || visit_->is_restarting()) return;
  if (std::optional<std::string> desync =
          reporter_.follow(*session.match(), visit_->couch_sessions()))
    context_.notice = std::move(desync);
}

void ScreenFlow::fail(const Error& why) {
  has_failed_ = true;
  fmt::print(stderr, "error: {}\n", why.message);
  log_line("error: " + why.message);
}

// A visit teaches one community at most, or a server could fill the player's list.
void ScreenFlow::learn_community() {
  const ClientSession& session = visit_->session();
  if (!session.is_connected() || !session.server()->community ||
      std::exchange(has_met_community_, true))
    return;
  NamedServer centre = *session.server()->community;
  centre.complete_from(visit_->invite().server);
  const Result<bool> is_new = context_.communities.meet(centre);
  if (!is_new) context_.notice = is_new.error().message;
  if (is_new && *is_new)
    context_.notice = fmt::format(
        "You now know the community {}: its servers are under Join a game", centre.name);
}

std::string ScreenFlow::invitation() const {
  if (!visit_ || visit_->is_alone() || !visit_->session().is_connected() ||
      !visit_->session().room())
    return "";
  const std::optional<RoomCode>& code = visit_->session().room()->code;
  return visit_->invite().text() + (code ? " code=" + code->text() : "");
}

void ScreenFlow::wait_for(Duration time) {
  if (visit_) return visit_->loop().run_for(time);
  std::this_thread::sleep_for(time);
}

std::string ScreenFlow::description() const {
  const std::string_view name = kPlaceNames.at(static_cast<std::size_t>(place()));
  return fmt::format("{}{}{}", name, context_.showing.empty() ? "" : " ", context_.showing);
}

void ScreenFlow::update(Instant now) {
  if (visit_) visit_->loop().poll();
  if (std::optional<Destination> destination = std::exchange(context_.destination, {})) {
    if (const Status granted = set_out_for(*std::move(destination)); !granted)
      context_.notice = granted.error().message;
  }
  // Before too, so that no tick asks the screen of an earlier match for its input.
  follow_session();
  if (visit_) update_visit();
  follow_session();
  context_.notice_failure(context_.communities.update());
  if (std::optional<std::string> outcome = context_.clip.take_outcome())
    context_.notice = std::move(outcome);
  if (const std::optional<Error> failure = std::exchange(context_.failure, {})) {
    fail(*failure);
    context_.notice = failure->message;
  }
  if (const std::optional<Error> failure = context_.history.take_failure())
    context_.notice = failure->message;
  if (const std::optional<std::string> notice = std::exchange(context_.notice, {})) {
    notice_ = capitalised(*notice);
    notice_until_ = now + reading_time(notice_);
  }
}

void ScreenFlow::save_settings() {
  const Settings& settings = context_.settings;
  if (settings == saved_settings_) return;
  const Status saved = save_changed_settings(context_.files.settings, saved_settings_, settings);
  if (saved) {
    saved_settings_ = settings;
    unsaved_settings_.reset();
  } else if (std::exchange(unsaved_settings_, settings) != settings) {
    context_.notice = "your settings could not be saved: " + saved.error().message;
    print_warning(*context_.notice);
  }
}

void ScreenFlow::run(const Frame& frame) {
  context_.showing.clear();
  context_.is_in_a_room = visit_ && !visit_->is_alone() && visit_->session().room();
  if (!screen_) return frame.canvas.clear(kBlack);
  // A screen of a match shows that match's time, which a pause sets back.
  const Instant screen_time = visit_ ? visit_->loop().now() : frame.now;
  // Nothing may come between a player and their match, so those who knock wait until it is over.
  if (visit_ && visit_->is_hosting() && place() != Place::play && door_.follow(*visit_, frame)) {
    screen_->run({frame.canvas, screen_time, {}});
    door_.run(context_, *visit_, frame);
  } else if (strikes_.is_open() && place() != Place::play) {
    screen_->run({frame.canvas, screen_time, {}});
    strikes_.run(context_, Page{frame.canvas, {{}, frame.canvas.size()}}, frame.event);
  } else {
    screen_->run({frame.canvas, screen_time, frame.event});
  }
  const MenuAction action = frame.event.action;
  if (action == MenuAction::pad_lost)
    context_.notice =
        "A gamepad was unplugged. Plug it in again, or another, and press a button on it";
  const bool is_a_choice = action == MenuAction::confirm || action == MenuAction::select ||
                           action == MenuAction::click || direction_of(action) != Vec2{};
  // A click for each tap would drown those of the tap test.
  if (is_a_choice && context_.showing != "taps" && place() != Place::play &&
      place() != Place::studio)
    context_.audio.play(Effect::menu);
  Page page{frame.canvas, {{}, frame.canvas.size()}};
  const ClientSession* session = visit_ ? &visit_->session() : nullptr;
  if (session != nullptr && session->server() && !session->is_connected() && !session->failure()) {
    draw_notice(page, "The connection was lost. Reconnecting…");
  } else if (frame.now < notice_until_) {
    draw_notice(page, notice_);
  }
}

}  // namespace tutti
