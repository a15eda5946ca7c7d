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
  // A copy without its song is asked for again, since the server may have the song by now.
  std::optional<ReadyLevel> known = levels_.find(level.id);
  if (known && has_all_media(known->loaded)) return fetch_replay(match, *std::move(known));
  fetch_ = Fetch{{match, level.id}, Download{"level", kMaxLevelWithMediaBytes, kRunChunkRate}};
}

void BoardBrowser::fetch_replay(const MatchId& match, ReadyLevel level) {
  fetch_ = Fetch{{match}, Download{"replay", kMaxLogBytes, kRunChunkRate}, std::move(level)};
}

std::optional<float> BoardBrowser::run_progress() const {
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
  Result<ReadyLevel> level = levels_.add_download(*chunk.file.level, download.take_bytes());
  if (!level) return fail({"the run's level cannot be used: " + level.error().message});
  fetch_replay(chunk.file.match, *std::move(level));
}

void BoardBrowser::fail(Error error) {
  if (!wanted_boards_ && !wanted_page_ && !fetch_) return;
  wanted_boards_.reset();
  wanted_page_.reset();
  fetch_.reset();
  failure_ = std::move(error);
}

}  // namespace tutti
