#include "client/screens/parts/couch_dialog.hpp"
#include "client/screens/parts/level_menu.hpp"
#include "client/screens/parts/level_view.hpp"
#include "client/screens/parts/match_options.hpp"
#include "client/screens/parts/standings_table.hpp"
#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Rect kLevelListBox{{48, 130}, {340, 480}};
constexpr std::size_t kLevelRows = 10;
constexpr Rect kLevelPreviewBox{{424, 130}, {480, 270}};

// Every checkpoint, and every fifth second.
std::vector<LevelTime> practice_stops(const Level& level) {
  std::set<LevelTime> stops;
  for (LevelTime time; time < level.length; time = time + from_seconds(5, level.fps))
    stops.insert(time);
  for (const Checkpoint& checkpoint : level.checkpoints) {
    if (checkpoint.time > LevelTime{} && checkpoint.time < level.length)
      stops.insert(checkpoint.time);
  }
  return {stops.begin(), stops.end()};
}

void choose_practice_start(Ui& ui, const Level& level, LevelTime& from, const Rect& box) {
  const std::vector<LevelTime> stops = practice_stops(level);
  int stop = static_cast<int>(std::ranges::upper_bound(stops, from) - stops.begin()) - 1;
  const bool is_checkpoint =
      std::ranges::count(level.checkpoints, stops[stop], &Checkpoint::time) > 0;
  ui.chooser("Start at",
             minutes_and_seconds(to_seconds(stops[stop], level.fps)) +
                 (is_checkpoint ? " checkpoint" : ""),
             stop, {.max = static_cast<int>(stops.size()) - 1, .wraps = true}, box);
  from = stops[stop];
}

// A level and a way to play it on this machine.
class LevelsScreen final : public Screen {
 public:
  explicit LevelsScreen(Context& context)
      : context_(context),
        memory_(context.memory),
        shelf_(context),
        list_{std::min(memory_.level, shelf_.size() - 1)},
        level_to_follow_(std::exchange(memory_.level_to_follow, {})) {}

  void run(const Frame& frame) override {
    const Page page = Page::over_backdrop(frame.canvas, frame.now);
    const bool has_dialog = couch_.has_value();
    run_page(page, has_dialog ? MenuEvent{} : frame.event, frame.now);
    if (has_dialog && couch_->run(page, frame.event)) couch_.reset();
    shelf_.look_at(list_.first, kLevelRows);
    if (best_run_.valid() && best_run_.wait_for(Duration{}) == std::future_status::ready)
      race(best_run_.get());
  }

 private:
  [[nodiscard]] bool is_team() const { return memory_.bots > 0 || context_.couch.is_shared(); }

  [[nodiscard]] Way way() const {
    const std::span<const Way> ways = ways_for(is_team());
    return memory_.way && std::ranges::count(ways, *memory_.way) > 0 ? *memory_.way : ways.front();
  }

  [[nodiscard]] MatchOptions options() const {
    MatchOptions options = memory_.options;
    options.mode = mode_of(way(), is_team());
    options.practice_from =
        way() == Way::practice ? std::optional{memory_.practice_from} : std::nullopt;
    return options;
  }

  void run_page(const Page& page, const MenuEvent& event, Instant now) {
    Ui ui{page, event, ui_};
    const bool is_picked = ui.list(
        list_,
        {shelf_.size(), [this](std::size_t i) { return shelf_.row(i); }, "", ListClick::selects},
        kLevelListBox);
    if (std::exchange(memory_.level, list_.selected) != list_.selected) {
      wants_to_play_ = false;
      level_to_follow_.reset();
      memory_.practice_from = {};
    }
    const Result<ReadyLevel>* fetched = shelf_.fetch(list_.selected);
    const ReadyLevel* level = fetched != nullptr && *fetched ? &**fetched : nullptr;
    run_ways(ui);
    run_options(ui, level);
    if (ui.button(couch_label(context_.couch), {{424, 644}, {398, 52}})) couch_.emplace(context_);
    if (ui.button("Play", {{834, 644}, {398, 52}}, Emphasis::primary) || is_picked)
      wants_to_play_ = true;
    ui.page().write("Your own levels go in " + printable(context_.files.own_levels.string()),
                    {{48, 624}, {340, 72}}, {.size = 15, .color = kQuietInk, .wrap = true});
    if (ui.heading("Play")) context_.destination = Place::menu;

    if (fetched == nullptr)
      return LevelPreview::draw_words(ui.page(), kLevelPreviewBox, "Loading…");
    if (level == nullptr)
      return LevelPreview::draw_words(ui.page(), kLevelPreviewBox,
                                      capitalised(fetched->error().message), kAlarm);
    draw_level(ui.page(), *level, now);
    if (std::exchange(level_to_follow_, {}) == level->loaded.id) return go_to_next_level();
    if (std::exchange(wants_to_play_, false)) play(*level);
  }

  void go_to_next_level() {
    memory_.level = list_.selected = (list_.selected + 1) % shelf_.size();
    memory_.practice_from = {};
    wants_to_play_ = way() != Way::race;
  }

  void run_ways(Ui& ui) {
    Stack boxes = Stack::across({{424, 424}, {193, 52}});
    const Way chosen = way();
    for (const Way one : ways_for(is_team())) {
      if (ui.option(way_title(one, is_team()), one == chosen, boxes.next())) memory_.way = one;
    }
    ui.page().write(way_sentence(chosen, is_team()), {{428, 482}, {804, 36}}, {19});
  }

  void run_options(Ui& ui, const ReadyLevel* level) {
    if (way() == Way::race) return;
    Stack left = Stack::down({{424, 530}, {398, 44}}, 8);
    Stack right = Stack::down({{834, 530}, {398, 44}}, 8);
    choose_lives_and_speed(ui, memory_.options, left);
    ui.chooser("Bots", memory_.bots == 0 ? "None" : std::to_string(memory_.bots), memory_.bots,
               {0, kMaxLocalBots}, right.next());
    if (way() == Way::practice) {
      if (level != nullptr)
        choose_practice_start(ui, *level->loaded.level, memory_.practice_from, right.next());
    } else if (memory_.bots > 0) {
      ui.toggle("Bots make no mistakes", memory_.are_bots_flawless, right.next());
    }
  }

  void draw_level(Page& page, const ReadyLevel& ready, Instant now) {
    const LoadedLevel& loaded = ready.loaded;
    const Level& level = *loaded.level;
    preview_.draw(page, kLevelPreviewBox, ready, context_.settings.render, now,
                  options().practice_from);
    page.write(printable(loaded.title), {{932, 124}, {300, 50}}, {.size = 36, .bold = true});
    std::string facts = minutes_and_seconds(to_seconds(level.length, level.fps));
    if (!level.author.empty()) facts += "  ·  by " + printable(level.author, kMaxLabelBytes);
    page.write(facts, {{932, 176}, {300, 28}}, {19, kQuietInk});
    if (const std::optional<int> difficulty = context_.difficulties.of(loaded.id))
      page.write(difficulty_in_words(*difficulty), {{932, 210}, {300, 30}}, {21, kCaution});
    if (const std::optional<BestResult> best = context_.history.best(loaded.id)) {
      draw_grade(page, {{932, 268}, {72, 72}}, *best);
      page.write("Your best", {{1018, 274}, {214, 28}}, {17, kQuietInk});
      page.write(
          fmt::format("{}, {} {}",
                      best->per_mille < 1000 ? fmt::format("{}%", best->per_mille / 10) : "Cleared",
                      best->hits, best->hits == 1 ? "hit" : "hits"),
          {{1018, 300}, {214, 32}}, {22});
    }
    if (way() != Way::race && !counts_for_best(options()))
      page.write("Does not count for your best", {{932, 352}, {300, 48}},
                 {.size = 16, .color = kQuietInk, .wrap = true});
  }

  void play(const ReadyLevel& level) {
    if (way() == Way::race) {
      if (!best_run_.valid())
        best_run_ = std::async(std::launch::async, find_best_run, context_.history.replays(), level,
                               context_.visitor.identity.public_key());
      return;
    }
    context_.destination =
        LocalPlan{{context_.files.local_server, level.loaded, options(), memory_.bots,
                   memory_.are_bots_flawless ? BotStyle::dodge : BotStyle::casual}};
  }

  void race(Result<ReplayToWatch> run) {
    if (!run) return context_.notice_failure(run.error());
    context_.destination = race_against(std::make_shared<Rival>(*std::move(run), "Your best"),
                                        context_.files.local_server);
  }

  Context& context_;
  MenuMemory& memory_;
  LevelMenu shelf_;
  UiState ui_;
  ListState list_;
  LevelPreview preview_;
  std::optional<CouchDialog> couch_;
  std::optional<LevelId> level_to_follow_;
  std::future<Result<ReplayToWatch>> best_run_;
  bool wants_to_play_ = false;  // As soon as the level is loaded.
};

}  // namespace

std::unique_ptr<Screen> make_levels_screen(Context& context) {
  return std::make_unique<LevelsScreen>(context);
}

}  // namespace tutti
