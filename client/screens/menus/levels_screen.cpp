#include <fmt/format.h>

#include "client/screens/parts/level_view.hpp"
#include "client/screens/parts/match_options.hpp"
#include "client/screens/screen.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

constexpr Rect kLevelListBox{{48, 150}, {400, 240}};
constexpr Rect kLevelPreviewBox{{496, 150}, {736, 414}};

std::string best_result_text(const BestResult& best) {
  if (best.per_mille < 1000) return fmt::format("Best: {}%", best.per_mille / 10);
  if (best.hits == 0) return "Flawless";
  return fmt::format("Cleared, {} {}", best.hits, best.hits == 1 ? "hit" : "hits");
}

// The built-in levels and the player's own, to play on this machine.
class LevelsScreen final : public Screen {
 public:
  explicit LevelsScreen(Context& context) : context_(context), list_{context.memory.level} {
    context.levels.forget_files();
    for (const std::string& name : builtin_level_names())
      entries_.push_back({BuiltinName{name}, capitalised(name)});
    for (const FolderEntry& entry : list_folder(context.files.own_levels)) {
      entries_.push_back({entry.path, printable(entry.path.filename().string())});
    }
  }

  void run(const Frame& frame) override {
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    MenuMemory& memory = context_.memory;
    ui.caption("Level", kLevelListBox);
    const bool is_picked =
        ui.list(list_, {entries_.size(), [this](std::size_t i) { return row_of(entries_[i]); }},
                kLevelListBox);
    if (std::exchange(memory.level, list_.selected) != list_.selected) wants_to_play_ = false;
    Stack boxes = Stack::down({{48, 416}, {400, 44}}, 8);
    choose_options(ui, memory.options, boxes);
    ui.chooser("Bots", memory.bots == 0 ? "None" : std::to_string(memory.bots), memory.bots,
               {0, kMaxLocalBots}, boxes.next());
    if (ui.button("Play", {{1002, 584}, {230, 64}}, Emphasis::primary) || is_picked)
      wants_to_play_ = true;
    run_selected(ui.page(), frame.now);
    ui.page().write("Your own levels go in " + printable(context_.files.own_levels.string()),
                    {{48, 672}, {1184, 28}}, {16, kQuietInk});
    if (ui.heading("Play")) context_.destination = Place::menu;
    look_ahead();
  }

 private:
  struct Entry {
    LevelLoader::Source source;
    std::string title;
    bool is_seen = false;  // It has been loaded once, and the rest is known.
    std::optional<LevelId> id;
  };

  [[nodiscard]] ListRow row_of(const Entry& entry) const {
    if (entry.is_seen && !entry.id) return {entry.title, "cannot be read", kAlarm};
    const std::optional<BestResult> best =
        entry.id ? context_.history.best(*entry.id) : std::nullopt;
    if (!best) return {entry.title};
    return {entry.title, best_result_text(*best), best->per_mille < 1000 ? kQuietInk : kGood};
  }

  const Result<ReadyLevel>* fetch(Entry& entry) {
    const Result<ReadyLevel>* level = context_.levels.fetch(entry.source);
    if (level == nullptr) return nullptr;
    entry.is_seen = true;
    if (*level) {
      entry.title = printable((*level)->loaded.title);
      entry.id = (*level)->loaded.id;
    }
    return level;
  }

  // Titles and best results of the rows in view.
  void look_ahead() {
    for (Entry& entry : std::span{entries_}.subspan(
             list_.first, std::min<std::size_t>(5, entries_.size() - list_.first))) {
      if (!entry.is_seen && fetch(entry) == nullptr) return;
    }
  }

  void run_selected(Page& page, Instant now) {
    const Result<ReadyLevel>* fetched = fetch(entries_[list_.selected]);
    if (fetched == nullptr) return LevelPreview::draw_words(page, kLevelPreviewBox, "Loading…");
    if (!*fetched)
      return LevelPreview::draw_words(page, kLevelPreviewBox, capitalised(fetched->error().message),
                                      kAlarm);
    const LoadedLevel& loaded = (*fetched)->loaded;
    const Level& level = *loaded.level;
    preview_.draw(page, kLevelPreviewBox, **fetched, context_.settings.render, now);
    page.write(printable(loaded.title), {{496, 576}, {490, 46}}, {.size = 34, .bold = true});
    std::string facts = minutes_and_seconds(to_seconds(level.length, level.fps));
    if (!level.author.empty()) facts += "  ·  by " + printable(level.author, kMaxLabelBytes);
    const MenuMemory& memory = context_.memory;
    if (!counts_for_best(memory.options)) facts += "  ·  sets no best result";
    page.write(facts, {{496, 622}, {490, 28}}, {19, kQuietInk});
    if (std::exchange(wants_to_play_, false)) {
      context_.destination =
          LocalServerOptions{context_.files.local_server, loaded, memory.options, memory.bots};
    }
  }

  Context& context_;
  UiState ui_;
  std::vector<Entry> entries_;
  ListState list_;
  LevelPreview preview_;
  bool wants_to_play_ = false;  // As soon as the level is loaded.
};

}  // namespace

std::unique_ptr<Screen> make_levels_screen(Context& context) {
  return std::make_unique<LevelsScreen>(context);
}

}  // namespace tutti
