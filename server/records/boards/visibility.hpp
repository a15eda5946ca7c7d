#pragma once

#include "server/records/records.hpp"

// What each audience may see, as SQL that stands where a table's name would.
namespace tutti {

// It has the columns of match_facts.
[[nodiscard]] constexpr std::string_view visible_matches(Audience audience) {
  if (audience == Audience::moderators) return "match_facts";
  return "(SELECT * FROM match_facts WHERE NOT is_private AND NOT is_purged)";
}

// It has the columns of run_facts.
[[nodiscard]] constexpr std::string_view visible_runs(Audience audience) {
  if (audience == Audience::moderators) return "run_facts";
  return "(SELECT * FROM run_facts "
         "WHERE NOT purged AND NOT (SELECT is_private FROM matches WHERE id = match_id))";
}

}  // namespace tutti
