#include "shared/replay/match_result.hpp"

#include "shared/replay/detail/stored_table.hpp"

namespace tutti {

MatchResult result_of(const Match& match, const Level& level) {
  return {match.tick, match.state_hash, standings(match, level.length)};
}

Bytes encode_result(const MatchResult& result) {
  std::vector<stored::Placing> placings;
  placings.reserve(result.standings.size());
  for (const Standing& standing : result.standings) {
    placings.emplace_back(standing.rank, standing.hits, standing.lives, standing.dashes,
                          standing.progress, standing.position.x, standing.position.y);
  }
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(
      stored::CreateOutcomeDirect(builder, result.ticks.index, result.final_hash.value, &placings));
  return finished_bytes(builder);
}

Result<MatchResult> decode_result(ByteView bytes) {
  const StoredTable<stored::Outcome> stored{bytes};
  if (!stored || stored->ticks() < 0 || stored->placings()->size() > kMaxPlayers) {
    return Error{"the match's result is damaged"};
  }
  MatchResult result{{stored->ticks()}, {stored->final_hash()}};
  for (const stored::Placing* placing : *stored->placings()) {
    result.standings.push_back({placing->rank(),
                                placing->hits(),
                                placing->lives(),
                                placing->dashes(),
                                placing->progress(),
                                {placing->x(), placing->y()}});
  }
  return result;
}

}  // namespace tutti
