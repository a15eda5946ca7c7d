#pragma once

#include "server/records/database/database.hpp"

namespace tutti {

enum class RunsOf : std::uint8_t { match, player, witness, board };

// Opens, closes and titles the boards of these runs, and picks again the best run that counts for
// each player there. It also notes which of their flags await a moderator.
// Whatever changes whether a run counts calls this in the same transaction.
void refresh_entries(Database& database, RunsOf scope, std::string_view id);

enum class FileFate : std::uint8_t {
  expired,  // Retention removed it.
  missing,  // It is lost or refused, and may be put back.
};

// The match stays as history, but leaves the boards unless another of its files is left.
void forget_replay_file(Database& database, std::string_view name, FileFate fate);

}  // namespace tutti
