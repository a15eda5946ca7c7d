#pragma once

#include "server/records/moderation.hpp"

namespace tutti {

// What players report, until a moderator settles it.

inline constexpr int kMaxOpenReports = 10'000;
inline constexpr UnixTime kSettledReportSeconds = UnixTime{365} * 86'400;  // Then it is forgotten.

// A member never hears that its centre has settled one, so it forgets its own copy after this.
inline constexpr UnixTime kPassedReportSeconds = UnixTime{30} * 86'400;

struct KeptReport {
  std::int64_t number = 0;
  std::string server;  // Both are empty for this one. Else they are a member's key and name.
  std::string server_name;
  PlayerReport report;  // Its chat is from five minutes before it to one after.
  bool is_open = true;
};

// For a member's, `number` is the one that it has there, and the chat is kept with it.
Status keep_report(Store& store, const KeptReport& kept);
// It enters the audit log.
Result<Decision> settle_report(Store& store, std::int64_t number, const Author& author);
Status forget_old_reports(Store& store, UnixTime now);

// The oldest first.
Result<std::vector<KeptReport>> open_reports(Store& store, const PageRange& range = {});
enum class PassedOn : std::uint8_t { counted, left_out };
Result<int> count_open_reports(Store& store, PassedOn passed_on = PassedOn::counted);
// Settled or not, the latest first.
Result<std::vector<KeptReport>> reports_about(Store& store, const PublicKey& accused,
                                              const PageRange& range);

// The oldest that is due, if any. Each goes at once, and again with the chat that followed it.
Result<std::vector<KeptReport>> report_to_pass_on(Store& store, UnixTime now);
Status mark_passed_on(Store& store, std::int64_t number);

}  // namespace tutti
