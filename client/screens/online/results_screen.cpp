#include <fmt/format.h>

#include "client/render/avatar_renderer.hpp"
#include "client/screens/parts/boards.hpp"
#include "client/screens/screen.hpp"

namespace tutti {
namespace {

constexpr std::size_t kResultRows = 7;
constexpr float kResultRowStep = 54;
// Dashing uses the same buttons as menus do, and a player may still be at it as the match ends.
constexpr Duration kResultsGrace = std::chrono::milliseconds{700};

struct ResultRow {
  Slot slot;
  PlayerInfo player;
  Standing standing;
};

struct Column {
  float left = 0;
  float width = 0;

  [[nodiscard]] Rect at(float top) const { return {{left, top}, {width, kResultRowStep - 7}}; }
};

constexpr Column kWholeRow{160, 960};
constexpr Column kRankColumn{168, 60};
constexpr Column kNameColumn{272, 230};
constexpr Column kKeyColumn{510, 150};
constexpr Column kProgressColumn{680, 240};
constexpr Column kHitsColumn{930, 80};
constexpr Column kDashesColumn{1020, 90};

std::vector<ResultRow> rows_to_show(const LiveMatch& match) {
  const std::vector<Standing>& standings = match.end()->result.standings;
  const std::span<const PlayerInfo> players = match.confirmed().players();
  std::vector<ResultRow> rows;
  for (std::size_t i = 0; i < std::min(standings.size(), players.size()); ++i) {
    rows.push_back({Slot{static_cast<std::uint16_t>(i)}, players[i], standings[i]});
  }
  std::ranges::sort(rows, {}, [](const ResultRow& row) {
    return std::tuple{row.standing.rank == 0, row.standing.rank, row.slot};
  });
  for (std::size_t i = kResultRows; i < rows.size(); ++i) {
    if (rows[i].slot == match.slot()) rows[kResultRows - 1] = rows[i];
  }
  rows.resize(std::min(rows.size(), kResultRows));
  return rows;
}

std::string headline_of(const LiveMatch& match) {
  const std::vector<Standing>& standings = match.end()->result.standings;
  if (!match.slot() || match.slot()->index >= standings.size()) return "Match over";
  const Standing& own = standings[match.slot()->index];
  const bool has_won = standings.size() > 1 && own.rank == 1 &&
                       std::ranges::count(standings, 1, &Standing::rank) == 1;
  if (has_won && match.header().options.mode == Mode::survival) return "First place!";
  if (own.progress >= 1) return own.hits == 0 ? "Flawless!" : "You made it!";
  return fmt::format("You reached {}", percent_of(own.progress));
}

void draw_headings(Page& page, float top, std::size_t players) {
  page.write(players > kResultRows ? fmt::format("{} players", players) : "Player",
             kNameColumn.at(top), {16, kQuietInk});
  page.write("Key", kKeyColumn.at(top), {16, kQuietInk});
  page.write("Progress", kProgressColumn.at(top), {16, kQuietInk});
  page.write("Hits", kHitsColumn.at(top), {16, kQuietInk, HorizontalAlign::center});
  page.write("Dashes", kDashesColumn.at(top), {16, kQuietInk, HorizontalAlign::center});
}

void draw_result_row(Page& page, const ResultRow& row, float top, bool is_own) {
  const Standing& standing = row.standing;
  const Label number{.align = HorizontalAlign::center, .bold = is_own};
  const float middle = kWholeRow.at(top).center().y;
  page.fill(kWholeRow.at(top), is_own ? faded(kAccent, 0.16F) : kPanel, 10);
  page.write(standing.rank > 0 ? std::to_string(standing.rank) : "–", kRankColumn.at(top), number);
  page.fill(Rect::around({kNameColumn.left - 26, middle}, {20, 20}), color_of(row.slot), 4);
  page.write(row.player.name, kNameColumn.at(top), {.bold = is_own});
  page.write(fingerprint_of(row.player.key).hex(), kKeyColumn.at(top), {14, kQuietInk});
  page.bar({{kProgressColumn.left, middle - 4}, {160, 8}}, standing.progress, color_of(row.slot));
  page.write(percent_of(standing.progress), kProgressColumn.at(top),
             {.align = HorizontalAlign::right, .bold = is_own});
  page.write(std::to_string(standing.hits), kHitsColumn.at(top), number);
  page.write(std::to_string(standing.dashes), kDashesColumn.at(top), number);
}

void draw_verdict(Page& page, const LiveMatch& match) {
  const bool agrees = match.confirmed().match().state_hash == match.end()->result.final_hash;
  const std::string hashes =
      agrees
          ? fmt::format("In sync with the server: {} hashes checked", match.hashes_checked())
          : fmt::format("Out of sync with the server, whose result this is: {} of {} hashes differ",
                        match.desyncs(), match.hashes_checked());
  page.write(fmt::format("{}  ·  seed {}", hashes, match.header().options.seed.value),
             {{160, 598}, {960, 28}}, {16, agrees ? kQuietInk : kAlarm, HorizontalAlign::center});
}

std::pair<std::string, Color> words_for(const RunRank* rank) {
  if (rank == nullptr) return {"Ranking your run…", kQuietInk};
  if (rank->rank == 0) return {"Unranked: " + rank->why_unranked, kQuietInk};
  const std::string place = fmt::format("number {} of {}", rank->rank, rank->board_size);
  if (rank->personal_best) return {"Personal best: " + place + " on the leaderboard", kCaution};
  return {"Your best run is still " + place + " on the leaderboard", kInk};
}

class ResultsScreen final : public Screen {
 public:
  ResultsScreen(Context& context, Visit& visit)
      : context_(context), visit_(visit), rows_(rows_to_show(*visit.session().match())) {}

  void run(const Frame& frame) override {
    shown_at_ = shown_at_.value_or(frame.now);
    const MenuAction action = frame.event.action;
    const bool may_be_a_dash = action == MenuAction::select || action == MenuAction::cancel ||
                               action == MenuAction::click || direction_of(action) != Vec2{};
    const bool is_early = frame.now - *shown_at_ < kResultsGrace;
    Ui ui{Page::over_backdrop(frame.canvas, frame.now),
          is_early && may_be_a_dash ? MenuEvent{} : frame.event, ui_};
    draw_standings(ui.page(), static_cast<float>(in_seconds(frame.now - *shown_at_)));
    run_buttons(ui, frame.now);
  }

 private:
  void draw_standings(Page& page, float seconds) {
    const LiveMatch& match = *visit_.session().match();
    const bool is_record = context_.history.set_a_record(match.header().id);
    page.write(match.header().level_title + (is_record ? "  ·  your best yet" : ""),
               kWholeRow.at(28), {22, is_record ? kCaution : kQuietInk, HorizontalAlign::center});
    page.write(headline_of(match), {{160, 68}, {960, 80}},
               {58, kInk, HorizontalAlign::center, true});

    const auto spare_rows = static_cast<float>(kResultRows - rows_.size());
    float top = 192 + spare_rows * kResultRowStep / 3;
    draw_headings(page, top - 44, match.end()->result.standings.size());
    for (ResultRow row : rows_) {
      row.standing.progress *= eased({EaseKind::out_cubic}, seconds / 1.4F);
      draw_result_row(page, row, top, row.slot == match.slot());
      top += kResultRowStep;
    }
    draw_verdict(page, match);
    if (!visit_.session().is_rank_due()) return;
    const auto [words, color] = words_for(visit_.session().rank_in(match.header().id));
    page.write(words, {{160, 566}, {960, 34}}, {22, color, HorizontalAlign::center, true});
  }

  void run_buttons(Ui& ui, Instant now) {
    ClientSession& session = visit_.session();
    const std::optional<Duration> wait = session.starts_in(now);
    std::string again = visit_.is_alone() ? "Play again" : "Ready for the next";
    if (wait) again += fmt::format(" ({:.0f} s)", std::ceil(in_seconds(*wait)));
    const float left = session.server()->keeps_boards ? 163 : 324;
    Stack buttons = Stack::across({{left, 632}, {310, 56}});
    if (ui.button(again, buttons.next(), Emphasis::primary)) {
      session.request(Request::ready);
      context_.destination = Place::lobby;
    }
    if (ui.button(visit_.is_alone() ? "Choose a level" : "Lobby", buttons.next()) ||
        ui.take_back()) {
      context_.destination = visit_.is_alone() ? Place::levels : Place::lobby;
    }
    const MatchHeader& header = session.match()->header();
    const RunRank* rank = session.rank_in(header.id);
    const bool has_board = rank != nullptr && rank->rank > 0;
    run_boards_button(ui, context_, session, buttons.next(), level_of(header),
                      has_board ? std::optional{rank->board} : std::nullopt);
  }

  // The room has moved on to its next.
  [[nodiscard]] LevelSummary level_of(const MatchHeader& header) const {
    const std::vector<LevelSummary>& levels = visit_.session().server()->levels;
    const auto listed = std::ranges::find(levels, header.level, &LevelSummary::id);
    return listed != levels.end() ? *listed : LevelSummary{"", header.level_title, header.level};
  }

  Context& context_;
  Visit& visit_;
  std::vector<ResultRow> rows_;  // Those that are shown: the best, and always the player's own.
  std::optional<Instant> shown_at_;
  UiState ui_;
};

}  // namespace

std::unique_ptr<Screen> make_results_screen(Context& context, Visit& visit) {
  return std::make_unique<ResultsScreen>(context, visit);
}

}  // namespace tutti
