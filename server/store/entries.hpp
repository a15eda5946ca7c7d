#pragma once

#include "server/store/database.hpp"

namespace tutti {

enum class RunsOf : std::uint8_t { match, player, witness, board };

// Picks again the best run that counts, for each player and board that these runs concern. Whatever
// changes whether a run counts calls this in the same transaction.
void refresh_entries(Database& database, RunsOf scope, std::string_view id);

// The match stays as history, but leaves the boards unless another of its files is left.
void forget_replay_file(Database& database, std::string_view name);

}  // namespace tutti
