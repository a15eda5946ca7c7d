#include <fmt/format.h>

#include "client/screens/parts/match_options.hpp"
#include "client/screens/screen.hpp"
#include "client/screens/state/way_to_play.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Rect kOfferedBox{{48, 150}, {384, 480}};
constexpr Rect kPlaylistBox{{464, 150}, {352, 420}};

// The host's choice of levels and rules. Nothing changes for the room until it is applied.
class RoomSetupScreen final : public Screen {
 public:
  RoomSetupScreen(Context& context, Visit& visit)
      : context_(context), session_(visit.session()), draft_(session_.room()->settings) {
    if (draft_.options.seed != Seed{}) seed_.set(std::to_string(draft_.options.seed.value));
  }

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    run_offered(ui);
    run_playlist(ui);
    Stack boxes = Stack::down({{848, 150}, {384, 48}}, 10);
    ui.caption("Rules", boxes.box);
    choose_mode(ui, draft_.options.mode, boxes.next());
    choose_lives_and_speed(ui, draft_.options, boxes);
    if (is_team_mode(draft_.options.mode))
      ui.toggle("Latecomers drop in", draft_.drop_in, boxes.next());
    if (session_.room()->locked)
      ui.toggle("Publish and rank matches", draft_.publish, boxes.next());
    const bool is_sent = ui.text_field(seed_, "Seed: left to the level or to chance", boxes.next());
    if (session_.server()->max_upload_bytes > 0 &&
        ui.button("Play a level of your own…", boxes.next()))
      apply(Place::upload);
    if (ui.button("Apply", {{848, 574}, {384, 56}}, Emphasis::primary) || is_sent)
      apply(Place::lobby);
    ui.page().write(way_sentence(way_of(draft_.options.mode), true), {{48, 646}, {1184, 36}},
                    {19, kQuietInk, HorizontalAlign::right});
    if (ui.heading("Levels and rules")) context_.destination = Place::lobby;
  }

 private:
  void run_offered(Ui& ui) {
    const std::vector<LevelSummary>& levels = session_.server()->levels;
    const auto row = [&](std::size_t i) {
      return ListRow{levels[i].title, minutes_and_seconds(levels[i].seconds)};
    };
    ui.caption("The server's levels: pick to add", kOfferedBox);
    if (!ui.list(offered_, {levels.size(), row}, kOfferedBox)) return;
    if (draft_.playlist.size() < kMaxPlaylist) {
      draft_.playlist.push_back(levels[offered_.selected].name);
    } else {
      context_.notice = fmt::format("A playlist holds at most {} levels", kMaxPlaylist);
    }
  }

  void run_playlist(Ui& ui) {
    const std::vector<LevelSummary>& levels = session_.server()->levels;
    const auto row = [&](std::size_t i) {
      const auto level = std::ranges::find(levels, draft_.playlist[i], &LevelSummary::name);
      return ListRow{fmt::format("{}.  {}", i + 1,
                                 level != levels.end() ? level->title : "The uploaded level")};
    };
    std::vector<std::string>& playlist = draft_.playlist;
    constexpr Rect kRemoveBox{{696, 582}, {120, 48}};
    ui.caption("Playlist", kPlaylistBox);
    if (ui.list(playlist_,
                {playlist.size(), row, "Empty, so the server's first level is played",
                 ListClick::selects},
                kPlaylistBox))
      ui_.focus.set(kRemoveBox);
    if (playlist.empty()) return;
    std::size_t& at = playlist_.selected;
    if (ui.button("Earlier", {{464, 582}, {108, 48}}) && at > 0) {
      std::swap(playlist[at], playlist[at - 1]);
      --at;
    }
    if (ui.button("Later", {{580, 582}, {108, 48}}) && at + 1 < playlist.size()) {
      std::swap(playlist[at], playlist[at + 1]);
      ++at;
    }
    if (ui.button("Remove", kRemoveBox, Emphasis::danger))
      playlist.erase(playlist.begin() + static_cast<std::ptrdiff_t>(at));
  }

  void apply(Place next) {
    const std::string_view text = trimmed(seed_.text());
    const std::int64_t seed = text.empty() ? 0 : parse_whole(text).value_or(-1);
    if (seed < 0 || seed > kMaxSeed) {
      context_.notice = fmt::format("A seed is a whole number from 1 to {}", kMaxSeed);
      return;
    }
    draft_.options.seed = {static_cast<std::uint32_t>(seed)};
    // Any change makes everybody unready.
    if (draft_ != session_.room()->settings) session_.configure(draft_);
    context_.destination = next;
  }

  Context& context_;
  ClientSession& session_;
  RoomSettings draft_;
  UiState ui_;
  ListState offered_;
  ListState playlist_;
  LineEditor seed_{10};
};

}  // namespace

std::unique_ptr<Screen> make_room_setup_screen(Context& context, Visit& visit) {
  return std::make_unique<RoomSetupScreen>(context, visit);
}

}  // namespace tutti
