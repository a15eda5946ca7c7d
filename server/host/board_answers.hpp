#pragma once

#include "protocol/session/hub_output.hpp"
#include "server/records/queries.hpp"

// The store's records, as players' clients are told them.
namespace tutti {

[[nodiscard]] RunRank run_rank_of(const MatchId& match, const Placing& placing);

Result<RecordsAnswer> answer_from_records(Store& store, const PublicKey& asker,
                                          const RecordsQuery& query);

// Reads no more than the chunk. Its errors name no path, so a client may be told them.
Result<RunChunk> read_run_chunk(const WantRunChunk& want, const std::filesystem::path& file);

}  // namespace tutti
