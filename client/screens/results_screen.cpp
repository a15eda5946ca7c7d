#include "client/screens/results_screen.hpp"

#include <fmt/core.h>

#include "client/render/avatar_renderer.hpp"
#include "client/screens/page.hpp"

namespace tutti {
namespace {

constexpr std::size_t kResultRows = 7;
constexpr float kResultRowStep = 56;

struct Column {
  float left = 0;
  float width = 0;

  [[nodiscard]] Rect at(float top) const { return {{left, top}, {width, kResultRowStep - 7}}; }
};

constexpr Column kWholeRow{160, 960};
constexpr Column kRankColumn{168, 60};
constexpr Column kNameColumn{272, 330};
constexpr Column kProgressColumn{620, 290};
constexpr Column kHitsColumn{930, 80};
constexpr Column kDashesColumn{1020, 90};

std::vector<ResultsScreen::Row> rows_to_show(const LiveMatch& match) {
  const std::vector<Standing>& standings = match.end()->result.standings;
  const std::span<const PlayerInfo> players = match.confirmed().players();
  std::vector<ResultsScreen::Row> rows;
  for (std::size_t i = 0; i < std::min(standings.size(), players.size()); ++i) {
    rows.push_back({Slot{static_cast<std::uint16_t>(i)}, players[i].name, standings[i]});
  }
  std::ranges::sort(rows, {}, [](const ResultsScreen::Row& row) {
    return std::tuple{row.standing.rank == 0, row.standing.rank, row.slot};
  });
  for (std::size_t i = kResultRows; i < rows.size(); ++i) {
    if (rows[i].slot == match.slot()) rows[kResultRows - 1] = rows[i];
  }
  rows.resize(std::min(rows.size(), kResultRows));
  return rows;
}

// Rounded down, so that only a finish reads 100%.
std::string percent_of(float progress) {
  return fmt::format("{:.0f}%", std::floor(progress * 100));
}

std::string headline_of(const LiveMatch& match) {
  const std::vector<Standing>& standings = match.end()->result.standings;
  if (!match.slot() || match.slot()->index >= standings.size()) return "Match over";
  const Standing& own = standings[match.slot()->index];
  if (standings.size() > 1 && own.rank == 1) return "First place!";
  if (own.progress >= 1) return own.hits == 0 ? "Flawless!" : "You made it!";
  return fmt::format("You reached {}", percent_of(own.progress));
}

void draw_headings(Page& page, float top) {
  page.write("Player", kNameColumn.at(top), {16, kQuietInk});
  page.write("Progress", kProgressColumn.at(top), {16, kQuietInk});
  page.write("Hits", kHitsColumn.at(top), {16, kQuietInk, HorizontalAlign::center});
  page.write("Dashes", kDashesColumn.at(top), {16, kQuietInk, HorizontalAlign::center});
}

void draw_result_row(Page& page, const ResultsScreen::Row& row, float top, bool is_own) {
  const Standing& standing = row.standing;
  const Label number{.align = HorizontalAlign::center, .bold = is_own};
  const float middle = kWholeRow.at(top).center().y;
  page.fill(kWholeRow.at(top), is_own ? faded(kAccent, 0.16F) : kPanel, 10);
  page.write(standing.rank > 0 ? std::to_string(standing.rank) : "–", kRankColumn.at(top), number);
  page.fill(Rect::around({kNameColumn.left - 26, middle}, {20, 20}), color_of(row.slot), 4);
  page.write(row.name, kNameColumn.at(top), {.bold = is_own});
  page.bar({{kProgressColumn.left, middle - 4}, {210, 8}}, standing.progress, color_of(row.slot));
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
  page.write(fmt::format("{}  ·  seed {}{}", hashes, match.header().options.seed.value,
                         match.end()->saved ? "  ·  replay saved" : ""),
             kWholeRow.at(584), {18, agrees ? kQuietInk : kAlarm, HorizontalAlign::center});
}

}  // namespace

ResultsScreen::ResultsScreen(ClientSession& session)
    : session_(session), rows_(rows_to_show(*session.match())) {}

Wish ResultsScreen::act(MenuAction action) {
  if (action != MenuAction::confirm) return Screen::act(action);
  session_.request(Request::ready);
  return Wish::move_on;
}

void ResultsScreen::draw(Canvas& canvas, Instant now) {
  const LiveMatch& match = *session_.match();
  Page page = Page::over_backdrop(canvas, now);
  page.write(match.header().level_title, kWholeRow.at(28),
             {22, kQuietInk, HorizontalAlign::center});
  page.write(headline_of(match), {{160, 68}, {960, 80}}, {58, kInk, HorizontalAlign::center, true});

  const auto spare_rows = static_cast<float>(kResultRows - rows_.size());
  float top = 192 + spare_rows * kResultRowStep / 3;
  draw_headings(page, top - 44);
  for (const Row& row : rows_) {
    draw_result_row(page, row, top, row.slot == match.slot());
    top += kResultRowStep;
  }
  draw_verdict(page, match);

  const std::optional<Duration> wait = session_.starts_in(now);
  const std::string again =
      wait ? fmt::format("Play again (starting in {:.0f} s)", std::ceil(in_seconds(*wait)))
           : "Play again";
  page.key_hints(std::array{KeyHint{"Enter", again}, KeyHint{"Esc", "Quit"}}, 664);
}

}  // namespace tutti
