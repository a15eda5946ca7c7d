#pragma once

#include "server/records/database/database.hpp"
#include "server/records/records.hpp"
#include "server/records/replay_store.hpp"
#include "shared/replay/verify.hpp"

// What a verified match becomes in the database.
namespace tutti {

// Equal for two files only if they hold the same play by the same players.
[[nodiscard]] Digest match_digest(const MatchHeader& header, const MatchResult& result);

// Writes the match, its runs and their flags over any that are there. It belongs inside a write
// transaction, which must also list the file and refresh the entries.
// `received` is when it arrived, if another server published it.
void record_match(Database& database, const Verification& found, const Level& level,
                  std::optional<ReceiptTime> received);

}  // namespace tutti
