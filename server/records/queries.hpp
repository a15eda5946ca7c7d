#pragma once

#include "server/records/records.hpp"

// What the boards hold. An empty optional means that there is no such thing; an Error, that the
// database failed. Each query leaves out private matches and purged runs, unless it is asked for
// moderators or says otherwise.
namespace tutti {

struct BoardFilter {
  std::optional<LevelId> level;
  std::optional<bool> bots;
};

// Those with anyone on them: people's before bots', and then the largest first. A board moves as it
// grows, so the cursor is SIZE.ID, with the size that it had.
Result<std::vector<Board>> list_boards(Store& store, const BoardFilter& filter = {},
                                       const PageRange& range = {});

struct BoardPage {
  Board board;
  std::vector<RunRecord> runs;  // By rank.
};

// The order is: more progress, fewer hits, fewer dashes, the earlier match, match id, slot.
// There is no page for a board that no run may open.
Result<std::optional<BoardPage>> board_page(Store& store, const BoardId& id,
                                            const PageRange& range = {});

// The player's row on that board.
Result<std::optional<RunRecord>> best_run(Store& store, const BoardId& board,
                                          const PublicKey& player);

// What a results screen says of one run.
struct Placing {
  Board board;
  RunStatus status = RunStatus::ranked;  // `ranked` means that it is the player's best.
  int rank = 0;  // The rank of the player's best run on that board, or 0 if there is none.
};

// By slot; empty if the match is unknown. It is for the match's own players, so it hides nothing.
Result<std::vector<Placing>> placings_of(Store& store, const MatchId& match);

struct MatchFilter {
  std::optional<LevelId> level;
  std::optional<PublicKey> player;
};
// The latest first.
Result<std::vector<RecordedMatch>> recent_matches(Store& store, const PageRange& range = {},
                                                  Audience audience = Audience::anyone,
                                                  const MatchFilter& filter = {});
Result<std::optional<RecordedMatch>> find_match(Store& store, const MatchId& id,
                                                Audience audience = Audience::anyone);
// By slot.
Result<std::vector<RunRecord>> runs_of_match(Store& store, const MatchId& id,
                                             Audience audience = Audience::anyone);
// The latest first.
Result<std::vector<RunRecord>> player_history(Store& store, const PublicKey& player,
                                              const PageRange& range = {},
                                              Audience audience = Audience::anyone);
// Those that no moderator has cleared, struck or purged, the oldest first. Flags are for moderators
// only, so private runs are among them.
Result<std::vector<RunRecord>> flagged_runs(Store& store, const PageRange& range = {});
Result<int> count_flagged_runs(Store& store);

// Retention may remove the file before it is read.
Result<std::optional<std::filesystem::path>> replay_file(Store& store, const MatchId& match,
                                                         Audience audience = Audience::anyone);
// The packed level, without media, if a match that the audience may see was played on it.
Result<std::optional<std::filesystem::path>> level_file(Store& store, const LevelId& level,
                                                        Audience audience = Audience::anyone);

// These take what a person types, and refuse what is unknown or ambiguous.
// A whole key, which need not have played, or the fingerprint of one that has.
Result<PublicKey> resolve_player(Store& store, std::string_view text,
                                 Audience audience = Audience::anyone);
// At least 8 digits of its id.
Result<MatchId> resolve_match(Store& store, std::string_view text,
                              Audience audience = Audience::anyone);
// MATCH:SLOT.
Result<RunId> resolve_run(Store& store, std::string_view text,
                          Audience audience = Audience::anyone);

}  // namespace tutti
