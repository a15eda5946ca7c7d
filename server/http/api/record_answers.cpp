// What the records say. Flags for review, and whether they were cleared, are for moderators only.

#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/records/queries.hpp"

namespace tutti::answers {
namespace {

WebJson board_json(const Board& board) {
  const BoardTerms& terms = board.terms;
  WebJson json{{"id", board.id.hex()},
               {"level", terms.level.hex()},
               {"level_title", board.level_title},
               {"terms", terms.text()},
               {"rules_version", terms.rules_version},
               {"seed", terms.options.seed.value},
               {"team_size", terms.team_size},
               {"bots", terms.bots},
               {"size", board.size}};
  json.update(public_rules_json(terms.options));
  return json;
}

WebJson run_json(const RunRecord& run) {
  WebJson json = public_player_json(run.player);
  json.update({{"match", run.id.match.hex()},
               {"slot", run.id.slot.index},
               {"board", run.board.hex()},
               {"level_title", run.level_title},
               {"started_at", run.started_at},
               {"progress", run.progress},
               {"hits", run.hits},
               {"dashes", run.dashes},
               {"place", run.place},
               {"rank", run.rank},
               {"status", status_name(run.status)},
               {"status_text", status_text(run.status)},
               {"has_replay", run.has_replay}});
  return json;
}

WebJson match_json(const RecordedMatch& match) {
  WebJson json{{"id", match.id.hex()},
               {"level", match.level.hex()},
               {"level_title", match.level_title},
               {"seed", match.options.seed.value},
               {"started_at", match.started_at},
               {"seconds", in_seconds(time_of(match.ticks))},
               {"players", match.players},
               {"witness", match.witness.hex()},
               {"has_replay", match.has_replay}};
  json.update(public_rules_json(match.options));
  return json;
}

BoardFilter asked_board_filter(const WebRequest& request) {
  BoardFilter filter;
  if (request.parameters.contains("level")) filter.level = asked_id<LevelId>(request, "level");
  if (request.parameters.contains("bots")) {
    const std::string bots = request.parameter("bots");
    if (bots != "true" && bots != "false") {
      throw Refused{HttpStatus::bad_request, "'bots' must be true or false."};
    }
    filter.bots = bots == "true";
  }
  return filter;
}

}  // namespace

WebReply boards(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  const BoardFilter filter = asked_board_filter(request);
  RecordsVisit visit{context};
  return page.reply("boards", stored(list_boards(visit.store, filter, page.range())), board_json);
}

WebReply board(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  const auto id = asked_id<BoardId>(request, "board");
  RecordsVisit visit{context};
  const BoardPage found = existing(stored(board_page(visit.store, id, page.range())), "board");
  return page.reply("runs", found.runs, run_json, board_json(found.board));
}

WebReply matches(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  RecordsVisit visit{context};
  return page.reply("matches", stored(recent_matches(visit.store, page.range())), match_json);
}

WebReply match(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  const auto id = asked_id<MatchId>(request, "match");
  RecordsVisit visit{context};
  const RecordedMatch found = existing(stored(find_match(visit.store, id)), "match");
  std::vector<RunRecord> runs = stored(runs_of_match(visit.store, id));
  std::ranges::sort(runs, {}, [](const RunRecord& run) {
    return std::tuple{run.place == 0, run.place, run.id.slot};
  });
  return page.reply("runs", page.cut_from(runs), run_json, match_json(found));
}

WebReply player_runs(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  RecordsVisit visit{context};
  const Result<PublicKey> key = resolve_player(visit.store, request.parameter("player"));
  if (!key && key.error().kind != ErrorKind::unreadable) {
    throw Refused{HttpStatus::not_found, "There is no such player: " + key.error().message + "."};
  }
  const PublicKey player = stored(key);
  return page.reply("runs", stored(player_history(visit.store, player, page.range())), run_json,
                    {{"key", player.hex()}, {"fingerprint", fingerprint_of(player).hex()}});
}

}  // namespace tutti::answers
