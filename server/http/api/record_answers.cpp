// What the records say. Flags for review, and whether they were cleared, are for moderators only.

#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/records/players.hpp"
#include "server/records/queries.hpp"
#include "shared/core/text.hpp"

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

// A struck run loses its place, and those behind it move up.
std::vector<RunRecord> in_order_of_place(const std::vector<RunRecord>& runs) {
  std::vector<RunRecord> placed = runs;
  for (RunRecord& run : placed) {
    run.place -= static_cast<int>(std::ranges::count_if(runs, [&](const RunRecord& other) {
      return other.is_struck && other.place > 0 && other.place < run.place;
    }));
  }
  std::ranges::sort(placed, {}, [](const RunRecord& run) {
    return std::tuple{run.is_struck, run.place == 0, run.place, run.id.slot};
  });
  return placed;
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
  return page.reply("runs", found.runs, public_run_json, board_json(found.board));
}

WebReply matches(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  refuse_other_parameters(request, {"player", "level", "after", "offset", "limit"});
  if (!page.range().after.empty()) std::ignore = asked_id<MatchId>(request, "after");
  RecordsVisit visit{context};
  MatchFilter filter;
  if (request.parameters.contains("level")) filter.level = asked_id<LevelId>(request, "level");
  if (request.parameters.contains("player"))
    filter.player = asked_player(visit.store, request, Audience::anyone);
  return page.reply("matches",
                    stored(recent_matches(visit.store, page.range(), Audience::anyone, filter)),
                    match_json);
}

WebReply match(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  const auto id = asked_id<MatchId>(request, "match");
  RecordsVisit visit{context};
  const RecordedMatch found = existing(stored(find_match(visit.store, id)), "match");
  std::vector<RunRecord> runs = in_order_of_place(stored(runs_of_match(visit.store, id)));
  if (!page.range().after.empty()) {
    const auto last = std::ranges::find(runs, RunId::parse(page.range().after), &RunRecord::id);
    runs.erase(runs.begin(), last == runs.end() ? last : last + 1);
  }
  return page.reply("runs", page.cut_from(runs), public_run_json, match_json(found));
}

WebReply players(ApiContext& context, const WebRequest& request) {
  constexpr int kMostFound = 50;
  refuse_other_parameters(request, {"name"});
  const std::string name{trimmed(request.parameter("name"))};
  if (name.empty() || name.size() > kMaxNameBytes)
    throw Refused{HttpStatus::bad_request,
                  fmt::format("'name' must be 1 to {} bytes of a name.", kMaxNameBytes)};
  RecordsVisit visit{context, context.searches};
  const std::vector<KnownPlayer> found =
      stored(players_named(visit.store, name, {.limit = kMostFound + 1}));
  WebJson list = WebJson::array();
  for (const KnownPlayer& known :
       std::span{found}.first(std::min<std::size_t>(found.size(), kMostFound))) {
    list.push_back(person_json(known.player));
    list.back().update({{"runs", known.runs}, {"last_played", known.last_played}});
  }
  return json_reply({{"players", std::move(list)}, {"has_more", found.size() > kMostFound}});
}

WebReply keys(ApiContext& context, const WebRequest& /*request*/) {
  RecordsVisit visit{context};
  WebJson trusted = WebJson::array();
  for (const PublicKey& key : stored(trusted_keys(visit.store))) trusted.push_back(key.hex());
  return json_reply({{"trusted", std::move(trusted)}});
}

WebReply player_runs(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  RecordsVisit visit{context};
  const PublicKey player = asked_player(visit.store, request, Audience::anyone);
  return page.reply("runs", stored(player_history(visit.store, player, page.range())),
                    public_run_json,
                    {{"key", player.hex()}, {"fingerprint", fingerprint_of(player).hex()}});
}

}  // namespace tutti::answers
