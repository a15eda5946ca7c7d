#include <fmt/format.h>

#include "client/screens/parts/boards.hpp"
#include "client/screens/screen.hpp"

namespace tutti {
namespace {

constexpr Rect kBoardLevelBox{{48, 150}, {400, 48}};
constexpr Rect kBoardBotsBox{{48, 208}, {400, 48}};
constexpr Rect kBoardsBox{{48, 304}, {400, 384}};
constexpr Rect kRunsBox{{488, 150}, {744, 480}};
// A chooser takes left and right for itself, so it is the last in its row.
constexpr Rect kOwnRunBox{{488, 640}, {432, 48}};
constexpr Rect kBoardPageBox{{932, 640}, {300, 48}};

std::string count_of(int count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

ListRow row_of_run(const ListedRun& run, bool is_own) {
  // The mark keeps the rank on the left of a name that is written from the right.
  return {.title = fmt::format("\u200E{}.  {}", run.rank, run.name),
          .note = fmt::format("{}{}  ·  {}  ·  {}  ·  {}", is_own ? "you  ·  " : "",
                              run.fingerprint.hex(), percent_of(run.progress),
                              count_of(run.hits, "hit", "hits"),
                              count_of(run.dashes, "dash", "dashes")),
          .note_color = is_own ? kAccent : kQuietInk};
}

class BoardsScreen final : public Screen {
 public:
  BoardsScreen(Context& context, ClientSession& session)
      : context_(context),
        session_(session),
        browser_(session.boards()),
        choice_(context.memory.boards),
        levels_(session.server()->levels),
        runs_{choice_.row} {
    // A room may play a level that the server does not list: an upload, or one since withdrawn.
    if (std::ranges::find(levels_, choice_.level) == levels_.end())
      levels_.push_back(choice_.level);
    browser_.cancel_run();
    browser_.list_boards(choice_.level.id);
    if (choice_.board) open(*choice_.board, choice_.page);
  }
  BoardsScreen(const BoardsScreen&) = delete;
  BoardsScreen& operator=(const BoardsScreen&) = delete;
  ~BoardsScreen() override { browser_.cancel_run(); }

  void run(const Frame& frame) override {
    follow_answers();
    const Page page = Page::over_backdrop(frame.canvas, frame.now);
    const std::optional<float> progress = browser_.run_progress();
    run_page(page, progress ? MenuEvent{} : frame.event, frame.now);
    if (progress) run_download_dialog(page, frame.event, *progress);
  }

 private:
  void open(const BoardName& board, int page) {
    // The rows of another page stay until the next are here, so that the focus does not move.
    if (choice_.board != board) page_.reset();
    choice_.board = board;
    choice_.page = page;
    browser_.open_page({board, page * kBoardPageSize});
  }

  void close_board() {
    choice_.board.reset();
    page_.reset();
    boards_ = runs_ = {};
  }

  [[nodiscard]] std::vector<ListedBoard> boards_to_show() const {
    std::vector<ListedBoard> boards;
    if (browser_.boards()) boards = browser_.boards()->boards;
    std::erase_if(boards, [&](const auto& one) { return one.board.bots != choice_.shows_bots; });
    return boards;
  }

  void follow_answers() {
    if (!choice_.board) {
      const std::vector<ListedBoard> boards = boards_to_show();
      if (!boards.empty()) open(boards.front().board, 0);
    }
    const std::optional<ListedPage>& page = browser_.page();
    if (page && page->asked.board == choice_.board && page != page_) {
      page_ = page;
      if (!page->runs.empty() && !is_focus_chosen_) ui_.focus.set(kRunsBox);
      is_focus_chosen_ = true;
    }
    if (std::optional<FetchedRun> run = browser_.take_run()) {
      if (const Status shown = watch(*std::move(run)); !shown) {
        context_.notice = "That run cannot be shown: " + shown.error().message;
      }
    }
    const std::optional<Error>& failure = browser_.failure();
    if (failure && !has_told_failure_) context_.notice = failure->message;
    has_told_failure_ = failure.has_value();
  }

  Status watch(FetchedRun run) {
    Result<ReplayToWatch> watched = replay_to_watch(std::move(run.replay), std::move(run.level));
    if (!watched) return watched.error();
    if (watched->replay->header.id != wanted_.match) {
      return Error{"the server sent the replay of another match"};
    }
    watched->followed = wanted_.slot;
    watched->back_to = Place::boards;
    context_.destination = *std::move(watched);
    return Ok{};
  }

  void run_page(const Page& page, const MenuEvent& event, Instant now) {
    is_focus_chosen_ = is_focus_chosen_ || direction_of(event.action) != Vec2{};
    Ui ui{page, event, ui_};
    run_level_and_kind(ui);
    run_boards(ui);
    run_runs(ui);
    if (page_) run_paging(ui);
    if (const std::optional<Duration> wait = session_.starts_in(now)) {
      ui.page().write(fmt::format("Your room starts in {:.0f} s", std::ceil(in_seconds(*wait))),
                      {{896, 40}, {336, 48}}, {24, kAccent, HorizontalAlign::right, true});
    }
    // The flow knows whether that means the results, the lobby or the list of rooms.
    if (ui.heading("Leaderboards", session_.server()->server_name))
      context_.destination = Place::lobby;
  }

  void run_level_and_kind(Ui& ui) {
    int level = static_cast<int>(std::ranges::find(levels_, choice_.level) - levels_.begin());
    const Steps steps{.max = static_cast<int>(levels_.size()) - 1, .wraps = true};
    if (ui.chooser("Level", choice_.level.title, level, steps, kBoardLevelBox)) {
      choice_.level = levels_[level];
      close_board();
      browser_.list_boards(choice_.level.id);
    }
    if (ui.toggle("Bots' boards", choice_.shows_bots, kBoardBotsBox)) {
      close_board();
      is_focus_chosen_ = true;
    }
  }

  [[nodiscard]] std::string_view lack_of_rows(bool is_answered, std::string_view if_so) const {
    if (is_answered) return if_so;
    return browser_.failure() ? "The server did not answer" : "Asking the server…";
  }

  void run_boards(Ui& ui) {
    const std::vector<ListedBoard> boards = boards_to_show();
    const auto row = [&](std::size_t i) {
      const bool is_open = boards[i].board == choice_.board;
      return ListRow{.title = board_line(boards[i].board),
                     .note = std::to_string(boards[i].size),
                     .marker = is_open ? kAccent : faded(kWhite, 0.15F)};
    };
    ui.caption("Rules", kBoardsBox);
    const std::string_view lack =
        lack_of_rows(browser_.boards().has_value(), choice_.shows_bots
                                                        ? "No bot has a ranked run on this level"
                                                        : "Nobody has a ranked run on this level");
    if (!ui.list(boards_, {boards.size(), row, lack}, kBoardsBox)) return;
    runs_ = {};
    open(boards[boards_.selected].board, 0);
  }

  void run_runs(Ui& ui) {
    const Fingerprint own = fingerprint_of(context_.visitor.identity.public_key());
    const auto row = [&](std::size_t i) {
      return row_of_run(page_->runs[i], page_->runs[i].fingerprint == own);
    };
    const std::size_t count = page_ ? page_->runs.size() : 0;
    context_.showing = fmt::format("runs={}", count);
    if (count > 0)
      ui.caption(board_line(page_->asked.board) + "  ·  pick a run to watch it", kRunsBox);
    const std::string_view lack =
        choice_.board ? lack_of_rows(page_.has_value(), "No run is on this board") : "";
    const bool is_picked = ui.list(runs_, {count, row, lack}, kRunsBox);
    choice_.row = runs_.selected;
    if (!is_picked) return;
    wanted_ = page_->runs[runs_.selected];
    dialog_ = {};
    browser_.fetch_run(wanted_.match, choice_.level);
  }

  void run_paging(Ui& ui) {
    const std::optional<ListedRun>& own = page_->own;
    if (own && ui.button(fmt::format("You are number {} of {}", own->rank, page_->board_size),
                         kOwnRunBox)) {
      const int above = std::max(own->rank - 1, 0);
      open(page_->asked.board, above / kBoardPageSize);
    }
    const int last = std::max(page_->board_size - 1, 0) / kBoardPageSize;
    int page = choice_.page;
    if ((last > 0 || page > 0) && ui.chooser("Page", fmt::format("{} of {}", page + 1, last + 1),
                                             page, {0, last}, kBoardPageBox)) {
      open(page_->asked.board, page);
    }
  }

  void run_download_dialog(const Page& page, const MenuEvent& event, float progress) {
    Ui ui{page, event, dialog_};
    ui.page().dim(0.75F);
    ui.page().fill({{420, 240}, {440, 240}}, kDialog, 18);
    ui.page().write("Downloading the run", {{444, 264}, {392, 50}},
                    {28, kInk, HorizontalAlign::center, true});
    ui.page().bar({{460, 340}, {360, 8}}, progress, kAccent);
    if (ui.button("Cancel", {{460, 388}, {360, 56}}) || ui.take_back()) browser_.cancel_run();
  }

  Context& context_;
  ClientSession& session_;
  BoardBrowser& browser_;
  BoardChoice& choice_;
  std::vector<LevelSummary> levels_;
  std::optional<ListedPage> page_;
  ListedRun wanted_;
  UiState ui_;
  UiState dialog_;
  ListState boards_;
  ListState runs_;
  bool is_focus_chosen_ = false;  // Until then, the first runs to arrive take it.
  bool has_told_failure_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_boards_screen(Context& context, Visit& visit) {
  return std::make_unique<BoardsScreen>(context, visit.session());
}

}  // namespace tutti
