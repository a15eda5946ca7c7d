#pragma once

#include "server/store/backup.hpp"
#include "server/store/ingest.hpp"
#include "server/store/moderation.hpp"

// The store's answers on standard output, as a table or as one line of JSON. Each of these passes
// an Error on.
namespace tutti {

Status print_boards(const Result<std::vector<Board>>& boards, bool json);
Status print_board_page(Store& store, const BoardPage& page, bool json);
Status print_matches(const Result<std::vector<RecordedMatch>>& matches, bool json);
Status print_runs(Store& store, const Result<std::vector<RunRecord>>& runs, bool json);
Status print_decision(const Result<Decision>& decision, bool json);
Status print_decisions(const Result<std::vector<Decision>>& decisions, bool json);
Status print_witness_keys(const Result<std::vector<WitnessKey>>& keys, bool json);
Status print_scan(const Result<ScanReport>& scan, bool json);
Status print_copy(const Result<BackupReport>& copy, const std::string& folder, bool json);

}  // namespace tutti
