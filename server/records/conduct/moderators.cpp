#include "server/records/moderators.hpp"

#include <fmt/format.h>

#include "server/records/database/side_databases.hpp"
#include "server/records/decisions/audit_entries.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/key_pair.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

std::string issue_secret(Database& database, std::string_view name, std::string_view kind,
                         std::optional<UnixTime> until) {
  SecretKey drawn;
  fill_with_entropy(drawn.bytes);
  std::string secret = drawn.hex();
  database.run("INSERT INTO secrets VALUES (?, ?, ?, ?)", sha256(bytes_of(secret)), name, kind,
               until);
  return secret;
}

// A token always counts, and so does a secret of `other_kind`.
std::optional<Moderator> holder_of(Database& database, std::string_view secret,
                                   std::string_view other_kind, UnixTime now) {
  Statement row = database.query(
      "SELECT name, role, added_at FROM secrets JOIN moderators ON name = moderator "
      "WHERE digest = ? AND kind IN ('token', ?) AND (until IS NULL OR until > ?)",
      sha256(bytes_of(secret)), other_kind, now);
  if (!row.step()) return std::nullopt;
  return Moderator{row.take<std::string>(), row.take<Role>(), row.take<UnixTime>()};
}

}  // namespace

Result<ModeratorSecrets> add_moderator(Store& store, std::string_view name, Role role,
                                       const Author& author) {
  if (name.empty() || name != trimmed(name) || name != printable(name, kMaxModeratorNameBytes)) {
    return Error{
        fmt::format("a moderator's name is 1 to {} bytes of plain text, with no space at its ends",
                    kMaxModeratorNameBytes),
        ErrorKind::usage};
  }
  return write_side(store, kModerationFile, [&](Database& database) -> Result<ModeratorSecrets> {
    if (database.value<int>("SELECT 1 FROM moderators WHERE name = ?", name)) {
      return Error{fmt::format(
          "'{}' is a moderator already; for a new token, remove them and add them again", name)};
    }
    if (*database.value<std::size_t>("SELECT count(*) FROM moderators") >= kMaxModerators)
      return Error{fmt::format("there are {} moderators already", kMaxModerators)};
    database.run("INSERT INTO moderators VALUES (?, ?, ?)", name, role, author.at);
    ModeratorSecrets secrets{issue_secret(database, name, "token", std::nullopt),
                             issue_secret(database, name, "link", author.at + kLinkSeconds)};
    const auto noted =
        log_note(store, Action::appoint, fmt::format("{} {}", role_name(role), name), author);
    if (!noted) return noted.error();
    return secrets;
  });
}

Result<Decision> remove_moderator(Store& store, std::string_view name, const Author& author) {
  return write_side(store, kModerationFile, [&](Database& database) -> Result<Decision> {
    const auto role =
        database.value<Role>("DELETE FROM moderators WHERE name = ? RETURNING role", name);
    if (!role) return Error{fmt::format("there is no moderator '{}'", printable(name))};
    return log_note(store, Action::remove, fmt::format("{} {}", role_name(*role), name), author);
  });
}

Result<std::vector<Moderator>> list_moderators(Store& store) {
  return read_side(
      store, kModerationFile, [](Database& database) -> Result<std::vector<Moderator>> {
        std::vector<Moderator> all;
        for (Statement row =
                 database.query("SELECT name, role, added_at FROM moderators ORDER BY name");
             row.step();)
          all.push_back({row.take<std::string>(), row.take<Role>(), row.take<UnixTime>()});
        return all;
      });
}

Result<std::optional<Moderator>> find_moderator(Store& store, std::string_view secret,
                                                UnixTime now) {
  return read_side(store, kModerationFile,
                   [&](Database& database) -> Result<std::optional<Moderator>> {
                     return holder_of(database, secret, "session", now);
                   });
}

Result<std::optional<SignedIn>> sign_in(Store& store, std::string_view secret, UnixTime now) {
  return write_side(
      store, kModerationFile, [&](Database& database) -> Result<std::optional<SignedIn>> {
        const std::optional<Moderator> holder = holder_of(database, secret, "link", now);
        if (!holder) return std::optional<SignedIn>{};
        const std::string& name = holder->name;
        const bool by_link =
            database
                .value<int>("DELETE FROM secrets WHERE digest = ? AND kind = 'link' RETURNING 1",
                            sha256(bytes_of(secret)))
                .has_value();
        database.run(
            "DELETE FROM secrets WHERE digest IN (SELECT digest FROM secrets WHERE moderator = ? "
            "AND kind = 'session' ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            name, kMaxSessionsEach - 1);
        SignedIn signed_in{*holder, issue_secret(database, name, "session", now + kSessionSeconds)};
        const auto noted =
            log_note(store, Action::sign_in, fmt::format("{} {}", role_name(holder->role), name),
                     {name, by_link ? "by link" : "by token", now});
        if (!noted) return noted.error();
        return std::optional{std::move(signed_in)};
      });
}

Status sign_out(Store& store, std::string_view session) {
  return write_side(store, kModerationFile, [&](Database& database) -> Status {
    database.run("DELETE FROM secrets WHERE digest = ? AND kind = 'session'",
                 sha256(bytes_of(session)));
    return Ok{};
  });
}

}  // namespace tutti
