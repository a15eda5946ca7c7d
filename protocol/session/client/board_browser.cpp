#include "protocol/session/client/board_browser.hpp"

#include "protocol/session/limits.hpp"
#include "shared/level/limits.hpp"

namespace tutti {

void BoardBrowser::list_boards(const LevelId& level) {
  failure_.reset();
  boards_.reset();
  wanted_boards_ = BoardRequest<ListBoards>{{level}};
}

void BoardBrowser::open_page(const WantBoardPage& page) {
  failure_.reset();
  page_.reset();
  wanted_page_ = BoardRequest<WantBoardPage>{page};
}

void BoardBrowser::fetch_run(const MatchId& match, const LevelSummary& level) {
  failure_.reset();
  run_.reset();
  fetch_.reset();
  level_job_ = {{match, level.id}, levels_.find(level.id, true)};
  collect_level();
}

void BoardBrowser::cancel_run() {
  fetch_.reset();
  level_job_.reset();
}

void BoardBrowser::collect_level() {
  if (!level_job_) return;
  const std::optional<LevelCache::Found> found = levels_.collect(level_job_->ticket);
  if (!found) return;
  if (!*found) return fail({"the run's level cannot be used: " + found->error().message});
  const LevelJob job = *std::exchange(level_job_, {});
  const std::optional<ReadyLevel>& level = **found;
  // A copy without its song is asked for again, since the server may have the song by now.
  if (level && (job.is_download || has_all_media(level->loaded))) {
    fetch_ = Fetch{{job.file.match}, Download{"replay", kMaxLogBytes, kRunChunkRate}, level};
  } else {
    fetch_ = Fetch{job.file, Download{"level", kMaxLevelWithMediaBytes, kRunChunkRate}};
  }
}

std::optional<float> BoardBrowser::run_progress() const {
  if (level_job_) return level_job_->is_download ? 1 : 0;
  if (!fetch_) return std::nullopt;
  return fetch_->download.progress();
}

void BoardBrowser::send_requests(Outbox& out, Instant now) {
  const auto send_once = [&](auto& request) {
    if (!request || request->is_sent || !pace_.take(now)) return;
    request->is_sent = true;
    out.send(request->query);
  };
  send_once(wanted_boards_);
  send_once(wanted_page_);
  collect_level();
  if (!fetch_) return;
  while (const std::optional<std::uint32_t> offset = fetch_->download.next_offset(now)) {
    out.send(WantRunChunk{fetch_->file, *offset});
  }
}

void BoardBrowser::ask_again() {
  if (wanted_boards_) wanted_boards_->is_sent = false;
  if (wanted_page_) wanted_page_->is_sent = false;
  if (fetch_) fetch_->download.ask_again();
}

void BoardBrowser::receive(ListedBoards boards) {
  if (!wanted_boards_ || wanted_boards_->query.level != boards.level) return;
  wanted_boards_.reset();
  boards_ = std::move(boards);
}

void BoardBrowser::receive(ListedPage page) {
  if (!wanted_page_ || wanted_page_->query != page.asked) return;
  wanted_page_.reset();
  page_ = std::move(page);
}

void BoardBrowser::receive(const RunChunk& chunk) {
  if (!fetch_ || fetch_->file != chunk.file) return;
  Download& download = fetch_->download;
  const Status taken = download.receive(chunk.total, chunk.offset, chunk.bytes);
  if (!taken) return fail(taken.error());
  if (!download.is_complete()) return;
  if (fetch_->level) {
    run_ = FetchedRun{download.take_bytes(), *std::move(fetch_->level)};
    return fetch_.reset();
  }
  level_job_ = {chunk.file, levels_.add_download(*chunk.file.level, true, download.take_bytes()),
                true};
  fetch_.reset();
  collect_level();
}

void BoardBrowser::fail(Error error) {
  if (!wanted_boards_ && !wanted_page_ && !fetch_ && !level_job_) return;
  wanted_boards_.reset();
  wanted_page_.reset();
  cancel_run();
  failure_ = std::move(error);
}

}  // namespace tutti
