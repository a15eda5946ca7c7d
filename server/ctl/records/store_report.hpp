#pragma once

#include "server/ctl/records/moderator.hpp"
#include "server/records/backup.hpp"
#include "server/records/ingest.hpp"
#include "server/records/moderators.hpp"
#include "server/records/players.hpp"
#include "server/records/reports.hpp"

// The store's answers on standard output, as a table or as one line of JSON. Each of these passes
// an Error on.
namespace tutti {

Status print_boards(const Result<std::vector<Board>>& boards, const ModeratorFlags& flags);
Status print_board_page(Store& store, const BoardPage& page, const ModeratorFlags& flags);
Status print_matches(const Result<std::vector<RecordedMatch>>& matches,
                     const ModeratorFlags& flags);
Status print_runs(Store& store, const Result<std::vector<RunRecord>>& runs,
                  const ModeratorFlags& flags);
Status print_players(const Result<std::vector<KnownPlayer>>& players, const ModeratorFlags& flags);
Status print_decision(const Result<Decision>& decision, bool json);
Status print_decisions(const Result<std::vector<Decision>>& decisions, const ModeratorFlags& flags);
Status print_moderators(const Result<std::vector<Moderator>>& moderators,
                        const ModeratorFlags& flags);
Status print_reports(const Result<std::vector<KeptReport>>& reports, const ModeratorFlags& flags);
Status print_chat(const Result<std::vector<SaidLine>>& lines, const ModeratorFlags& flags);
Status print_witness_keys(const Result<std::vector<WitnessKey>>& keys, const ModeratorFlags& flags);
Status print_scan(const Result<ScanReport>& scan, bool json);
Status print_copy(const Result<BackupReport>& copy, const std::string& folder, bool json);

}  // namespace tutti
