#pragma once

#include "protocol/session/client/outbox.hpp"
#include "protocol/session/level_cache.hpp"
#include "protocol/session/run_transfer.hpp"

namespace tutti {

struct FetchedRun {
  Bytes replay;
  ReadyLevel level;
};

template <class Query>
struct BoardRequest {
  Query query;
  bool is_sent = false;
};

// A client's dealings with a server's leaderboards. Only the latest request of each kind counts. It
// goes out at a pace that the server allows, and again after a lost connection.
class BoardBrowser {
 public:
  // `levels` must outlive it.
  explicit BoardBrowser(LevelCache& levels) : levels_(levels) {}

  // ---- For the player
  void list_boards(const LevelId& level);
  void open_page(const WantBoardPage& page);
  // `level.name` may be empty, for a level that the server no longer offers.
  void fetch_run(const MatchId& match, const LevelSummary& level);
  void cancel_run();

  // Each is empty until the answer to the latest request is here.
  [[nodiscard]] const std::optional<ListedBoards>& boards() const { return boards_; }
  [[nodiscard]] const std::optional<ListedPage>& page() const { return page_; }
  [[nodiscard]] std::optional<FetchedRun> take_run() { return std::exchange(run_, {}); }
  // From 0 to 1, while a run is on its way.
  [[nodiscard]] std::optional<float> run_progress() const;
  // Why the wishes that were open came to nothing. The next one clears it.
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

  // ---- For the session
  void send_requests(Outbox& out, Instant now);
  void ask_again();
  void receive(ListedBoards boards);
  void receive(ListedPage page);
  void receive(const RunChunk& chunk);
  void fail(Error error);

 private:
  // The level comes first, if it is missing, and then the replay.
  struct Fetch {
    RunFile file;
    Download download;
    std::optional<ReadyLevel> level;
  };

  struct LevelJob {
    RunFile file;
    LevelCache::Ticket ticket;
    bool is_download = false;
  };

  void collect_level();

  LevelCache& levels_;
  TokenBucket pace_{kBoardQueryRate};
  std::optional<BoardRequest<ListBoards>> wanted_boards_;
  std::optional<BoardRequest<WantBoardPage>> wanted_page_;
  std::optional<Fetch> fetch_;
  std::optional<LevelJob> level_job_;

  std::optional<ListedBoards> boards_;
  std::optional<ListedPage> page_;
  std::optional<FetchedRun> run_;
  std::optional<Error> failure_;
};

}  // namespace tutti
