#include "server/records/reports.hpp"

#include <fmt/format.h>

#include "server/records/chat_log.hpp"
#include "server/records/database/side_databases.hpp"
#include "server/records/decisions/audit_entries.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr int kLinesAfterReport = 10;
constexpr UnixTime kSecondsOfChatAfter = 60;

// What was said afterwards is fetched apart, so that it cannot crowd out what led to the report.
Status add_chat(Store& store, KeptReport& kept) {
  PlayerReport& report = kept.report;
  const auto lines = [&](UnixTime from, UnixTime to, int limit) {
    return kept_lines(store, {.room = report.room, .server = kept.server, .from = from, .to = to},
                      {.limit = limit});
  };
  const auto before = lines(report.at - 300, report.at, kMaxLinesOfReport - kLinesAfterReport);
  const auto after = lines(report.at + 1, report.at + kSecondsOfChatAfter, kLinesAfterReport);
  if (!before || !after) return (before ? after : before).error();
  report.chat = *before;
  report.chat.insert(report.chat.end(), after->begin(), after->end());
  return Ok{};
}

Result<std::vector<KeptReport>> read_reports(Store& store, std::string_view clauses,
                                             const auto&... values) {
  auto reports =
      read_side(store, kModerationFile, [&](Database& database) -> Result<std::vector<KeptReport>> {
        Statement row = database.query(
            fmt::format("SELECT number, server, server_name, room, reporter_name, reporter, "
                        "accused_name, accused, "
                        "cause, comment, match_id, tick, at, is_open FROM reports {}",
                        clauses),
            values...);
        std::vector<KeptReport> found;
        while (row.step()) {
          found.push_back({row.take<std::int64_t>(),
                           row.take<std::string>(),
                           row.take<std::string>(),
                           {row.take<std::string>(),
                            {row.take<std::string>(), row.take<PublicKey>()},
                            {row.take<std::string>(), row.take<PublicKey>()},
                            row.take<ReportCause>(),
                            row.take<std::string>(),
                            row.take_optional<MatchId>(),
                            {row.take<int>()},
                            row.take<UnixTime>()},
                           row.take<bool>()});
        }
        return found;
      });
  if (!reports) return reports;
  for (KeptReport& kept : *reports) {
    if (const Status added = add_chat(store, kept); !added) return added.error();
  }
  return reports;
}

Status change_reports(Store& store, std::string_view sql, const auto&... values) {
  return write_side(store, kModerationFile, [&](Database& database) -> Status {
    database.run(sql, values...);
    return Ok{};
  });
}

}  // namespace

Status keep_report(Store& store, const KeptReport& kept) {
  const PlayerReport& report = kept.report;
  const Result<int> open = count_open_reports(store, PassedOn::left_out);
  if (!open) return open.error();
  if (*open >= kMaxOpenReports)
    return Error{fmt::format("{} reports wait for a moderator already", *open)};

  std::optional<std::string> origin;
  if (!kept.server.empty()) {
    // Servers that share a key number their reports apart.
    origin =
        fmt::format("{} {} {} {}", kept.server, kept.number, report.at, report.reporter.key.hex());
    std::vector<SaidLine> chat = report.chat;
    for (SaidLine& line : chat) line.room = report.room;
    if (Status said = keep_lines(store, chat, kept.server); !said) return said;
  }
  return change_reports(store,
                        "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
                        "1, 0) ON CONFLICT DO NOTHING",
                        origin, kept.server, kept.server_name, report.room, report.reporter.name,
                        report.reporter.key, report.accused.name, report.accused.key, report.cause,
                        report.comment, report.match, report.tick.index, report.at);
}

Result<Decision> settle_report(Store& store, std::int64_t number, const Author& author) {
  return write_side(store, kModerationFile, [&](Database& database) -> Result<Decision> {
    const auto accused = database.value<PublicKey>(
        "UPDATE reports SET is_open = 0 WHERE number = ? AND is_open RETURNING accused", number);
    if (!accused) return Error{fmt::format("no report {} is open", number)};
    return log_note(store, Action::settle, fmt::format("{} in report {}", accused->hex(), number),
                    author);
  });
}

Status forget_old_reports(Store& store, UnixTime now) {
  return change_reports(
      store,
      "DELETE FROM reports WHERE (NOT is_open AND at < ?) OR (times_passed_on > 0 AND at < ?)",
      now - kSettledReportSeconds, now - kPassedReportSeconds);
}

Result<std::vector<KeptReport>> open_reports(Store& store, const PageRange& range) {
  return read_reports(store, "WHERE is_open AND number > ? ORDER BY number LIMIT ? OFFSET ?",
                      parse_whole(range.after).value_or(0), range.bounded_limit(),
                      range.bounded_offset());
}

Result<int> count_open_reports(Store& store, PassedOn passed_on) {
  return read_side(store, kModerationFile, [&](Database& database) -> Result<int> {
    return *database.value<int>(
        "SELECT count(*) FROM reports WHERE is_open AND (? OR times_passed_on = 0)",
        passed_on == PassedOn::counted);
  });
}

Result<std::vector<KeptReport>> reports_about(Store& store, const PublicKey& accused,
                                              const PageRange& range) {
  return read_reports(store, "WHERE accused = ? ORDER BY number DESC LIMIT ? OFFSET ?", accused,
                      range.bounded_limit(), range.bounded_offset());
}

Result<std::vector<KeptReport>> report_to_pass_on(Store& store, UnixTime now) {
  return read_reports(store,
                      "WHERE is_open AND (times_passed_on = 0 OR (times_passed_on = 1 AND at < ?)) "
                      "ORDER BY number LIMIT 1",
                      now - kSecondsOfChatAfter - 1);
}

Status mark_passed_on(Store& store, std::int64_t number) {
  return change_reports(
      store, "UPDATE reports SET times_passed_on = times_passed_on + 1 WHERE number = ?", number);
}

}  // namespace tutti
