#include "client/screens/parts/boards.hpp"
#include "client/screens/parts/standings_table.hpp"
#include "client/screens/screen.hpp"
#include "shared/replay/log_to_replay.hpp"

namespace tutti {
namespace {

// Dashing uses the same buttons as menus do, and a player may still be at it as the match ends.
constexpr Duration kResultsGrace = std::chrono::milliseconds{700};

// The best of those who played in this window. Null if it only watched.
const Standing* best_standing_of(std::span<ClientSession* const> couch) {
  const LiveMatch& match = *couch.front()->match();
  const std::vector<Standing>& standings = match.end()->result.standings;
  const Standing* best = nullptr;
  for (const ClientSession* session : couch) {
    const LiveMatch* theirs = session != nullptr ? session->match() : nullptr;
    if (theirs == nullptr || theirs->header().id != match.header().id || !theirs->slot() ||
        theirs->slot()->index >= standings.size())
      continue;
    const Standing& own = standings[theirs->slot()->index];
    if (best == nullptr ||
        std::pair{-own.progress, own.hits} < std::pair{-best->progress, best->hits})
      best = &own;
  }
  return best;
}

std::string headline_of(const LiveMatch& match, const Standing* own, bool is_couch) {
  if (own == nullptr) return "Match over";
  const std::vector<Standing>& standings = match.end()->result.standings;
  const MatchOptions& options = match.header().options;
  if (options.practice_from) return "Practice over";
  if (!is_team_mode(options.mode) && standings.size() > 1 && own->rank == 1 &&
      std::ranges::count(standings, 1, &Standing::rank) == 1)
    return is_couch ? match.confirmed().players()[own - standings.data()].name + " wins!"
                    : "First place!";
  if (own->progress >= 1) return own->hits == 0 && !is_couch ? "Flawless!" : "You made it!";
  if (is_team_mode(options.mode) &&
      std::ranges::max(standings, {}, &Standing::progress).progress >= 1)
    return "Your team made it!";
  return fmt::format("You reached {}", percent_of(own->progress));
}

bool is_in_sync(const LiveMatch& match) {
  return match.confirmed().match().state_hash == match.end()->result.final_hash;
}

std::string sync_in_words(const LiveMatch& match) {
  const std::string hashes =
      is_in_sync(match)
          ? fmt::format("In sync with the server: {} hashes checked", match.hashes_checked())
          : fmt::format("Out of sync with the server, whose result this is: {} of {} hashes differ",
                        match.desyncs(), match.hashes_checked());
  return fmt::format("{}  ·  final hash {}  ·  seed {}", hashes,
                     match.end()->result.final_hash.hex(), match.header().options.seed.value);
}

std::pair<std::string, Color> rank_in_words(const RunRank* rank) {
  if (rank == nullptr) return {"Ranking your run…", kQuietInk};
  if (rank->rank == 0) return {"Unranked: " + rank->why_unranked, kQuietInk};
  const std::string place =
      fmt::format("{} of {} on the leaderboard for these rules", rank->rank, rank->board_size);
  if (rank->personal_best) return {"This run is number " + place, kCaution};
  return {"An earlier run of yours is number " + place, kInk};
}

class ResultsScreen final : public Screen {
 public:
  ResultsScreen(Context& context, Visit& visit)
      : context_(context),
        visit_(visit),
        session_(visit.session()),
        table_(visit.couch_sessions()) {}

  void run(const Frame& frame) override {
    shown_at_ = shown_at_.value_or(frame.now);
    const bool retries = visit_.is_alone() && context_.controls.has_press(frame.event, Move::retry);
    if (retries) visit_.restart();
    Ui ui{Page::over_backdrop(frame.canvas, frame.now),
          retries || is_meant_for_the_match(frame) ? MenuEvent{} : frame.event, ui_};
    draw_headline(ui.page());
    table_.draw(ui.page(), visit_.couch_sessions(),
                static_cast<float>(in_seconds(frame.now - *shown_at_)), shows_details_);
    draw_footnote(ui.page());
    if (visit_.is_alone()) {
      run_local_buttons(ui);
    } else {
      run_room_buttons(ui, frame.now);
    }
    run_side_buttons(ui);
  }

 private:
  [[nodiscard]] const LiveMatch& match() const { return *session_.match(); }

  bool is_meant_for_the_match(const Frame& frame) {
    const MenuEvent& event = frame.event;
    const MenuAction action = event.action;
    // Someone who was in the middle of a line of chat types on for a moment.
    context_.was_typing &= frame.now - typed_at_.value_or(*shown_at_) < 2 * kResultsGrace;
    if (context_.was_typing && (!event.keys.empty() || action == MenuAction::text)) {
      typed_at_ = frame.now;
      return true;
    }
    const bool may_be_a_dash = action == MenuAction::select || action == MenuAction::cancel ||
                               action == MenuAction::click || direction_of(action) != Vec2{} ||
                               context_.controls.has_press(event, Move::dash);
    return may_be_a_dash && frame.now - *shown_at_ < kResultsGrace;
  }

  void draw_headline(Page& page) {
    const std::vector<ClientSession*> couch = visit_.couch_sessions();
    const Standing* own = best_standing_of(couch);
    const bool has_grade = own != nullptr && !match().header().options.practice_from;
    if (has_grade) draw_grade(page, {{100, 36}, {140, 140}}, result_from(*own));
    const float left = has_grade ? 268 : 100;
    const bool is_record = context_.history.set_a_record(match().header().id);
    page.write(match().header().level_title + (is_record ? "  ·  your best yet" : ""),
               {{left, 46}, {680, 36}}, {24, is_record ? kCaution : kQuietInk});
    page.write(headline_of(match(), own, couch.size() > 1), {{left, 80}, {680, 84}},
               {.size = 58, .bold = true});
  }

  void draw_footnote(Page& page) {
    constexpr Rect kLine{{100, 572}, {1080, 36}};
    if (shows_details_ || !is_in_sync(match()))
      return page.write(sync_in_words(match()), kLine,
                        {17, is_in_sync(match()) ? kQuietInk : kAlarm, HorizontalAlign::center});
    const RunRank* rank = session_.rank_in(match().header().id);
    const bool is_in_the_table = context_.couch.is_shared() && rank != nullptr && rank->rank > 0;
    if (!session_.is_rank_due() || match().header().options.practice_from || is_in_the_table)
      return;
    const auto [words, color] = rank_in_words(rank);
    page.write(words, kLine, {20, color, HorizontalAlign::center});
  }

  void run_local_buttons(Ui& ui) {
    Stack buttons = Stack::across({{100, 626}, {261, 58}});
    const std::string key =
        context_.controls.label_of(Move::retry, context_.controls.latest_device());
    if (ui.button(fmt::format("Retry  ({})", key), buttons.next(), Emphasis::primary))
      visit_.restart();
    if (ui.button("Watch", buttons.next())) watch();
    if (ui.button("Next level", buttons.next())) {
      context_.memory.level_to_follow = match().header().level;
      context_.destination = Place::levels;
    }
    if (ui.button("All levels", buttons.next()) || ui.take_back())
      context_.destination = Place::levels;
  }

  void run_room_buttons(Ui& ui, Instant now) {
    Stack buttons = Stack::across({{100, 626}, {261, 58}});
    std::string next = "Next: ready";
    if (const std::optional<Duration> wait = session_.starts_in(now))
      next += fmt::format(" ({:.0f} s)", std::ceil(in_seconds(*wait)));
    const bool goes_on = ui.button(next, buttons.next(), Emphasis::primary);
    if (ui.button("Watch", buttons.next())) watch();
    const bool retries = ui.button("Vote to retry", buttons.next());
    const std::optional<RoomState>& room = session_.room();
    // Going on is a vote too, or one who wants the level again would outvote all.
    const bool may_vote =
        room && !room->match && session_.starts_in(now).value_or(Duration::max()) > kVotingCloses;
    if (room && retries) session_.vote_for_level(room->previous_level);
    if (may_vote && goes_on) session_.vote_for_level(room->scheduled_level);
    if (goes_on || retries) session_.request(Request::ready);
    if (ui.button("Lobby", buttons.next()) || ui.take_back() || goes_on || retries)
      context_.destination = Place::lobby;
  }

  void run_side_buttons(Ui& ui) {
    Stack buttons = Stack::down({{980, 56}, {200, 44}}, 12);
    if (ui.button(shows_details_ ? "Hide details" : "Details", buttons.next()))
      shows_details_ = !shows_details_;
    const RunRank* rank = session_.rank_in(match().header().id);
    const bool has_board = rank != nullptr && rank->rank > 0;
    run_boards_button(ui, context_, session_, buttons.next(), level_of(match().header()),
                      has_board ? std::optional{rank->board} : std::nullopt);
  }

  void watch() {
    Result<ReplayToWatch> watched = replay_to_watch(
        replay_of_log(match().header(), match().log(), match().result()), match().level());
    if (!watched) return context_.notice_failure(watched.error());
    watched->back_to = Place::lobby;  // The flow shows these results until they are dismissed.
    context_.destination = *std::move(watched);
  }

  // The room has moved on to its next.
  [[nodiscard]] LevelSummary level_of(const MatchHeader& header) const {
    const std::vector<LevelSummary>& levels = session_.server()->levels;
    const auto listed = std::ranges::find(levels, header.level, &LevelSummary::id);
    return listed != levels.end() ? *listed : LevelSummary{"", header.level_title, header.level};
  }

  Context& context_;
  Visit& visit_;
  ClientSession& session_;
  StandingsTable table_;
  std::optional<Instant> shown_at_;
  std::optional<Instant> typed_at_;
  UiState ui_;
  bool shows_details_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_results_screen(Context& context, Visit& visit) {
  return std::make_unique<ResultsScreen>(context, visit);
}

}  // namespace tutti
