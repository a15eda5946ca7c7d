#pragma once

#include "server/records/store.hpp"

// Everything else in the database can be computed again from the replays, but decisions cannot. So
// the audit log is also kept as a file, from which a new database takes it.
namespace tutti {

inline constexpr std::string_view kDecisionFile = "decisions.tsv";

// Belongs inside a write transaction, which keeps two writers apart.
Status write_decision_file(Store& store);

// Gives a new database, or an older one that was put back, the decisions that only the file has.
Status recover_decisions(Store& store);

// Gives each of the two what it lacks: an older database may have been put back, or the file lost.
Status reconcile_decisions(Store& store);

}  // namespace tutti
