#include "client/screens/parts/standings_table.hpp"

#include "client/render/avatar_renderer.hpp"
#include "shared/math/ease.hpp"

namespace tutti {
namespace {

constexpr std::size_t kStandingRows = 8;
constexpr float kStandingsTop = 204;
constexpr float kStandingsHeight = 360;

void draw_song_strip(Page& page, const Rect& strip, const LiveMatch& match, Slot slot,
                     float progress) {
  const Level& level = *match.level().loaded.level;
  const auto share_at = [&](LevelTime time) {
    return static_cast<float>(to_frames(time) / to_frames(level.length));
  };
  const auto point_at = [&](float share) { return strip.corner + strip.size * Vec2{share, 0.5F}; };
  const float start = share_at(match.header().options.practice_from.value_or(LevelTime{}));
  page.fill(strip, faded(kWhite, 0.12F), 5);
  page.fill({strip.corner + Vec2{strip.size.x * start, 0},
             strip.size * Vec2{max_of(progress - start, 0), 1}},
            faded(color_of(slot), 0.8F), 5);
  for (const Checkpoint& checkpoint : level.checkpoints) {
    if (checkpoint.time > LevelTime{} && checkpoint.time < level.length)
      page.fill(Rect::around(point_at(share_at(checkpoint.time)), {3, strip.size.y}), kNight);
  }
  for (const HitMark& hit : match.hits().of(slot)) {
    const float share = share_at(hit.playhead);
    if (share > progress + 1e-3F) continue;
    const Rect mark = Rect::around(point_at(share), hit.is_fall ? Vec2{8, 30} : Vec2{6, 20});
    page.fill(mark.inset({-2, -2}), kNight, 5);
    page.fill(mark, kAlarm, 3);
  }
}

std::string outcome_in_words(const Standing& standing) {
  const std::string hits =
      standing.hits == 0 ? "no hits"
                         : fmt::format("{} {}", standing.hits, standing.hits == 1 ? "hit" : "hits");
  return standing.progress < 1 ? fmt::format("{}, {}", percent_of(standing.progress), hits)
                               : capitalised(hits);
}

}  // namespace

Color color_of_grade(BestResult result) {
  if (result.per_mille < 1000) return kQuietInk;
  return result.hits == 0 ? kCaution : result.hits <= 2 ? kGood : kAccent;
}

void draw_grade(Page& page, const Rect& box, BestResult result) {
  const float radius = box.size.y / 2;
  page.fill(box, color_of_grade(result), radius);
  page.fill(box.inset(box.size * 0.06F), kDialog, radius);
  page.write(grade_of(result), box,
             {radius * 1.15F, color_of_grade(result), HorizontalAlign::center, true});
}

StandingsTable::StandingsTable(std::span<ClientSession* const> couch) {
  const LiveMatch& match = *couch.front()->match();
  const std::vector<Standing>& standings = match.end()->result.standings;
  const std::span<const PlayerInfo> players = match.confirmed().players();
  for (std::size_t i = 0; i < std::min(standings.size(), players.size()); ++i)
    rows_.push_back({Slot{static_cast<std::uint16_t>(i)}, players[i], standings[i]});
  for (std::size_t seat = 0; seat < couch.size(); ++seat) {
    const LiveMatch* theirs = couch[seat] != nullptr ? couch[seat]->match() : nullptr;
    if (theirs != nullptr && theirs->header().id == match.header().id && theirs->slot() &&
        theirs->slot()->index < rows_.size())
      rows_[theirs->slot()->index].seat = seat;
  }
  const auto place = [](const Row& row) {
    return std::tuple{row.standing.rank == 0, row.standing.rank, row.slot};
  };
  std::ranges::sort(rows_, {}, [&](const Row& row) { return std::pair{!row.seat, place(row)}; });
  rows_.resize(std::min(rows_.size(), kStandingRows));
  std::ranges::sort(rows_, {}, place);
}

void StandingsTable::draw(Page& page, std::span<ClientSession* const> couch, float seconds,
                          bool shows_details) const {
  const LiveMatch& match = *couch.front()->match();
  const float step =
      min_of(72, kStandingsHeight / static_cast<float>(std::max<std::size_t>(rows_.size(), 1)));
  float top = kStandingsTop + (kStandingsHeight - step * static_cast<float>(rows_.size())) / 3;
  for (const Row& row : rows_) {
    const auto column = [&](float left, float width) {
      return Rect{{left, top}, {width, step - 6}};
    };
    const float middle = column(0, 0).center().y;
    page.fill(column(100, 1080), row.seat ? faded(color_of(row.slot), 0.13F) : faded(kWhite, 0.04F),
              12);
    if (row.standing.rank > 0 && rows_.size() > 1)
      page.write(std::to_string(row.standing.rank), column(104, 52),
                 {22, kQuietInk, HorizontalAlign::center, true});
    page.fill(Rect::around({172, middle}, {22, 22}), color_of(row.slot), 5);
    page.write(row.player.name, column(196, 190), {.bold = row.seat.has_value()});
    if (shows_details) {
      page.write(fmt::format("key {}  ·  dashes: {}", fingerprint_of(row.player.key).hex(),
                             row.standing.dashes),
                 column(400, 470), {18, kQuietInk});
    } else {
      draw_song_strip(
          page, {{400, middle - 5}, {470, 10}}, match, row.slot,
          row.standing.progress * eased({EaseKind::out_cubic}, min_of(seconds / 1.2F, 1)));
    }
    page.write(outcome_in_words(row.standing), column(890, 130), {19});
    // On a couch, each has their own place on the leaderboard.
    const ClientSession* session =
        row.seat && couch.size() > 1 && *row.seat < couch.size() ? couch[*row.seat] : nullptr;
    const RunRank* rank = session != nullptr ? session->rank_in(match.header().id) : nullptr;
    if (rank != nullptr && rank->rank > 0)
      page.write(fmt::format("#{} of {}", rank->rank, rank->board_size), column(1024, 96),
                 {17, kCaution, HorizontalAlign::right});
    if (!match.header().options.practice_from)
      draw_grade(page, Rect::around({1150, middle}, {34, 34}), result_from(row.standing));
    top += step;
  }
}

}  // namespace tutti
