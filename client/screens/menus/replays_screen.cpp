#include <fmt/format.h>

#include "client/render/avatar_renderer.hpp"
#include "client/screens/parts/match_options.hpp"
#include "client/screens/parts/player_label.hpp"
#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Rect kReplayListBox{{48, 150}, {600, 528}};
constexpr Rect kReplayFactsBox{{688, 150}, {544, 444}};
constexpr std::size_t kReplayPlayerRows = 8;

void draw_replay_facts(Page& page, const Replay& replay) {
  const MatchHeader& header = replay.header;
  const Rect inside = kReplayFactsBox.inset({24, 16});
  page.write(header.level_title, {inside.corner, {inside.size.x, 48}}, {.size = 32, .bold = true});
  page.write(options_line(in_seconds(time_of(replay.ticks)), header.options),
             {inside.corner + Vec2{0, 48}, {inside.size.x, 28}}, {19, kQuietInk});
  Stack rows = Stack::down({inside.corner + Vec2{0, 96}, {inside.size.x, 38}}, 0);
  for (std::size_t slot = 0; slot < std::min(header.players.size(), kReplayPlayerRows); ++slot) {
    const Rect row = rows.next();
    page.fill(Rect::around(row.corner + Vec2{9, 19}, {18, 18}),
              color_of(Slot{static_cast<std::uint16_t>(slot)}), 4);
    page.write(name_with_key(header.players[slot]), {row.corner + Vec2{32, 0}, {280, row.size.y}},
               {20});
    if (!replay.result || slot >= replay.result->standings.size()) continue;
    const Standing& standing = replay.result->standings[slot];
    page.write(fmt::format("{}  ·  hits: {}", percent_of(standing.progress), standing.hits), row,
               {18, kQuietInk, HorizontalAlign::right});
  }
}

class ReplaysScreen final : public Screen {
 public:
  explicit ReplaysScreen(Context& context)
      : context_(context), files_(context.history.replays()), list_{context.memory.replay} {}

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    const auto row = [this](std::size_t i) {
      return ListRow{printable(files_[i].stem().string())};
    };
    if (ui.list(list_,
                {files_.size(), row, "Each match that you see to its end is kept here",
                 ListClick::picks_if_selected},
                kReplayListBox))
      watch();
    if (!files_.empty()) run_selected(ui);
    if (ui.heading("Replays")) context_.destination = Place::menu;
  }

 private:
  void run_selected(Ui& ui) {
    if (std::exchange(context_.memory.replay, list_.selected) != list_.selected || !selected_) {
      selected_ = load_replay(files_[list_.selected]);
    }
    ui.page().fill(kReplayFactsBox, kDialog, 14);
    if (!*selected_) {
      return ui.page().write(capitalised(selected_->error().message),
                             kReplayFactsBox.inset({24, 16}),
                             {.color = kAlarm, .align = HorizontalAlign::center, .wrap = true});
    }
    draw_replay_facts(ui.page(), **selected_);
    if (ui.button("Watch", {{688, 614}, {544, 58}}, Emphasis::primary)) watch();
  }

  void watch() {
    Result<ReplayToWatch> watched =
        open_replay(files_[list_.selected], {context_.files.level_cache});
    if (watched) {
      context_.destination = *std::move(watched);
    } else {
      context_.notice = watched.error().message;
    }
  }

  Context& context_;
  UiState ui_;
  std::vector<std::filesystem::path> files_;
  ListState list_;
  std::optional<Result<Replay>> selected_;
};

}  // namespace

std::unique_ptr<Screen> make_replays_screen(Context& context) {
  return std::make_unique<ReplaysScreen>(context);
}

}  // namespace tutti
