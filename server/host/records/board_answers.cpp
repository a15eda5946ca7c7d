#include "server/host/board_answers.hpp"

#include <fstream>

#include "protocol/session/run_transfer.hpp"
#include "shared/core/overloaded.hpp"

namespace tutti {
namespace {

BoardName board_name_of(const BoardTerms& terms) {
  return {.level = terms.level,
          .options = terms.options,
          .team_size = terms.team_size,
          .bots = terms.bots};
}

BoardId board_id_of(const BoardName& name) {
  return BoardTerms{
      .level = name.level, .options = name.options, .team_size = name.team_size, .bots = name.bots}
      .id();
}

ListedRun listed_run_of(const RunRecord& run) {
  return {.rank = run.rank,
          .name = run.player.name,
          .fingerprint = fingerprint_of(run.player.key),
          .match = run.id.match,
          .slot = run.id.slot,
          .progress = run.progress,
          .hits = run.hits,
          .dashes = run.dashes,
          .played_at = run.started_at};
}

Result<RecordsAnswer> answer_with_boards(Store& store, const ListBoards& asked) {
  const Result<std::vector<Board>> boards =
      list_boards(store, {.level = asked.level}, {.limit = kMaxListedBoards});
  if (!boards) return boards.error();
  ListedBoards listed{.level = asked.level};
  for (const Board& board : *boards) {
    if (board.terms.rules_version > kRulesVersion) continue;
    listed.boards.push_back({board_name_of(board.terms), board.size});
  }
  return RecordsAnswer{std::move(listed)};
}

Result<RecordsAnswer> answer_with_page(Store& store, const PublicKey& asker,
                                       const WantBoardPage& asked) {
  const BoardId board = board_id_of(asked.board);
  const auto page = board_page(store, board, {asked.skip, kBoardPageSize});
  if (!page) return page.error();
  const auto own = best_run(store, board, asker);
  if (!own) return own.error();
  ListedPage listed{.asked = asked};
  if (const std::optional<BoardPage>& found = *page) {
    listed.board_size = found->board.size;
    for (const RunRecord& run : found->runs) listed.runs.push_back(listed_run_of(run));
  }
  if (const std::optional<RunRecord>& run = *own) listed.own = listed_run_of(*run);
  return RecordsAnswer{std::move(listed)};
}

// Anyone is given a ranked match's files, and only its own players those of any other.
Result<std::optional<std::filesystem::path>> path_of_run_file(Store& store, const PublicKey& asker,
                                                              const RunFile& file) {
  std::optional<std::filesystem::path> none;
  const auto runs = runs_of_match(store, file.match, Audience::moderators);
  if (!runs) return runs.error();
  const auto grants_access = [&](const RunRecord& run) {
    return run.status == RunStatus::ranked || run.player.key == asker;
  };
  if (std::ranges::none_of(*runs, grants_access)) return none;
  if (!file.level) return replay_file(store, file.match, Audience::moderators);
  const auto match = find_match(store, file.match, Audience::moderators);
  if (!match) return match.error();
  const std::optional<RecordedMatch>& found = *match;
  if (!found || found->level != *file.level) return none;
  return level_file(store, *file.level, Audience::moderators);
}

Result<RecordsAnswer> answer_with_chunk(Store& store, const PublicKey& asker,
                                        const WantRunChunk& asked) {
  const auto path = path_of_run_file(store, asker, asked.file);
  if (!path) return path.error();
  const std::optional<std::filesystem::path>& file = *path;
  if (!file) return Error{"that run is not on a leaderboard here"};
  Result<RunChunk> chunk = read_run_chunk(asked, *file);
  if (!chunk) return chunk.error();
  return RecordsAnswer{*std::move(chunk)};
}

}  // namespace

RunRank run_rank_of(const MatchId& match, const Placing& placing) {
  const bool is_best = placing.status == RunStatus::ranked;
  const bool counts = is_best || placing.status == RunStatus::not_best;
  return {.match = match,
          .board = board_name_of(placing.board.terms),
          .rank = counts ? placing.rank : 0,
          .board_size = placing.board.size,
          .personal_best = is_best,
          .why_unranked = std::string{counts ? "" : status_text(placing.status)}};
}

Result<RecordsAnswer> answer_from_records(Store& store, const PublicKey& asker,
                                          const RecordsQuery& query) {
  return std::visit(
      Overloaded{[&](const ListBoards& asked) { return answer_with_boards(store, asked); },
                 [&](const WantBoardPage& asked) { return answer_with_page(store, asker, asked); },
                 [&](const WantRunChunk& asked) { return answer_with_chunk(store, asker, asked); }},
      query);
}

Result<RunChunk> read_run_chunk(const WantRunChunk& want, const std::filesystem::path& file) {
  const Error gone{want.file.level ? "the server no longer has that run's level"
                                   : "the server no longer has that run's replay"};
  std::error_code fault;
  const std::uintmax_t total = std::filesystem::file_size(file, fault);
  if (fault) return gone;
  Result<RunChunk> chunk = blank_run_chunk(want, total);
  if (!chunk) return chunk;
  std::string read(chunk->bytes.size(), '\0');
  std::ifstream stream{file, std::ios::binary};
  if (!stream.seekg(want.offset).read(read.data(), std::ssize(read))) return gone;
  chunk->bytes.assign(read.begin(), read.end());
  return chunk;
}

}  // namespace tutti
