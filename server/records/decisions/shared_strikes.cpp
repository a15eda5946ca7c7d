#include "server/records/shared_strikes.hpp"

#include <fmt/format.h>

#include "server/records/decisions/audit_entries.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// The centre's audit log names the author as "MODERATOR on FINGERPRINT #NUMBER".
std::string member_mark(const PublicKey& identity) {
  return fmt::format(" on {} #", identity.hex().substr(0, 16));
}

Author author_at_centre(const RunRuling& ruling, const PublicKey& identity) {
  const std::string origin = member_mark(identity) + std::to_string(ruling.number);
  const std::string who = printable(trimmed(ruling.author.who), kMaxModeratorBytes - origin.size());
  return {std::string{trimmed(who + origin)}, ruling.author.reason};
}

Status undo_strikes_of_member(Store& store, const std::string& run, const PublicKey& identity,
                              const Author& author) {
  while (const std::optional<Decision> latest = decision_in_force(database_of(store), "run", run)) {
    if (latest->author.who.find(member_mark(identity)) == std::string::npos) break;
    const Result<Decision> undone = log_decision(
        store, "run",
        {.action = Action::undo, .subject = run, .author = author, .undoes = latest->number});
    if (!undone) return undone.error();
  }
  return Ok{};
}

}  // namespace

Result<std::vector<RunRuling>> rulings_to_pass_on(Store& store, std::int64_t after, int limit) {
  return database_of(store).read([&]() -> Result<std::vector<RunRuling>> {
    Statement row = database_of(store).query(
        "SELECT m.id IN (SELECT match_id FROM publish_queue), number, m.id, substr(subject, 34), "
        "EXISTS (SELECT 1 FROM in_force WHERE subject = d.subject AND action = 'strike'), who, "
        "reason "
        "FROM decisions d CROSS JOIN matches m ON m.id = substr(subject, 1, 32) "
        "WHERE number > ? AND topic = 'run' AND NOT is_private "
        "AND number = (SELECT max(number) FROM decisions WHERE subject = d.subject) "
        "AND EXISTS (SELECT 1 FROM decisions WHERE subject = d.subject AND action = 'strike') "
        "ORDER BY number LIMIT ?",
        after, limit);
    std::vector<RunRuling> rulings;
    while (row.step() && !row.take<bool>()) {
      rulings.push_back({row.take<std::int64_t>(),
                         {row.take<MatchId>(), {row.take<std::uint16_t>()}},
                         row.take<bool>(),
                         {row.take<std::string>(), row.take<std::string>()}});
    }
    return rulings;
  });
}

Status follow_ruling(Store& store, const RunRuling& ruling, const PublicKey& identity,
                     const PublicKey& signer) {
  Database& database = database_of(store);
  const std::string run = ruling.run.text();
  const Author author = author_at_centre(ruling, identity);
  return database.write([&]() -> Status {
    if (!database.value<int>("SELECT 1 FROM runs JOIN replays USING (match_id) "
                             "WHERE match_id = ? AND slot = ? AND witness IN (?, ?)",
                             ruling.run.match, ruling.run.slot.index, identity, signer)) {
      return Error{fmt::format("it has no run {} that this server's key witnessed", run)};
    }
    if (database.value<int>("SELECT 1 FROM decisions WHERE subject = ? AND who = ?", run,
                            author.who))
      return Ok{};
    if (!ruling.is_struck) return undo_strikes_of_member(store, run, identity, author);
    const Result<Decision> struck =
        log_decision(store, "run", {.action = Action::strike, .subject = run, .author = author});
    if (!struck) return struck.error();
    return Ok{};
  });
}

}  // namespace tutti
