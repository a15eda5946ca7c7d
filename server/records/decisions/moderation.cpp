#include "server/records/moderation.hpp"

#include <fmt/format.h>

#include "server/records/boards/entries.hpp"
#include "server/records/decision_file.hpp"
#include "server/records/decisions/audit_entries.hpp"
#include "server/records/queries.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr auto kActionNames = std::to_array<std::string_view>(
    {"clear",  "strike",  "ban",    "unban",   "trust",  "withdraw", "purge",
     "undo",   "appoint", "remove", "sign-in", "settle", "kick",     "mute",
     "unmute", "say",     "end",    "close",   "drain",  "resume"});

// Decisions replace each other only within a topic: a key can be both trusted and banned.
std::string_view topic_of(Action action) {
  assert(action != Action::undo);
  if (action > Action::undo) return "note";
  if (action == Action::purge) return "purge";
  return action <= Action::strike ? "run" : action <= Action::unban ? "ban" : "trust";
}

Action take_action(Statement& row) {
  const auto found = std::ranges::find(kActionNames, row.take<std::string>());
  if (found == kActionNames.end()) throw DatabaseFailure::damage("it holds an unknown decision");
  return static_cast<Action>(found - kActionNames.begin());
}

std::vector<Decision> select_decisions(Database& database, std::string_view from,
                                       const auto&... values) {
  Statement row = database.query(
      fmt::format("SELECT number, action, subject, who, reason, at, until, undoes, "
                  "EXISTS (SELECT 1 FROM decisions u WHERE u.undoes = d.number) FROM {}",
                  from),
      values...);
  std::vector<Decision> decisions;
  while (row.step()) {
    decisions.push_back({row.take<std::int64_t>(),
                         take_action(row),
                         row.take<std::string>(),
                         {row.take<std::string>(), row.take<std::string>(), row.take<UnixTime>()},
                         row.take_optional<UnixTime>(),
                         row.take_optional<std::int64_t>(),
                         row.take<bool>()});
  }
  return decisions;
}

bool is_own_key(Database& database, std::string_view subject) {
  return database.value<int>("SELECT 1 FROM own_key WHERE key = ?", subject).has_value();
}

Error own_key_error() {
  return {"the server signs with that key: rotate its key first, then withdraw this one"};
}

Status tidy_text(std::string& text, std::string_view what, std::size_t max_bytes) {
  text = std::string{trimmed(text)};
  if (text.empty() || text.size() > max_bytes) {
    return Error{fmt::format("a decision needs {} of 1 to {} bytes", what, max_bytes),
                 ErrorKind::usage};
  }
  text = std::string{trimmed(printable(text, max_bytes))};
  return Ok{};
}

RunsOf runs_concerned(std::string_view topic, std::string_view subject) {
  if (topic == "run") return RunsOf::match;
  if (topic == "trust") return RunsOf::witness;
  return topic == "purge" && BoardId::parse(subject) ? RunsOf::board : RunsOf::player;
}

// `object` is given what is in force on the subject, and may refuse.
Result<Decision> decide(Store& store, const Decision& decision, const auto& object) {
  const std::string_view topic = topic_of(decision.action);
  return database_of(store).write([&]() -> Result<Decision> {
    const Status allowed = object(decision_in_force(database_of(store), topic, decision.subject));
    if (!allowed) return allowed.error();
    return log_decision(store, topic, decision);
  });
}

Result<Decision> rule_on_run(Store& store, Action action, const RunId& run, const Author& author) {
  const auto object = [&](const std::optional<Decision>& before) -> Status {
    if (before && before->action == action) {
      return Error{fmt::format("decision {} already says to {} that run", before->number,
                               action_name(action))};
    }
    if (database_of(store).value<int>("SELECT 1 FROM runs WHERE match_id = ? AND slot = ?",
                                      run.match, run.slot.index)) {
      return Ok{};
    }
    return Error{fmt::format("no run {} is known", run.text())};
  };
  return decide(store, {.action = action, .subject = run.text(), .author = author}, object);
}

// `noun` is also the column of `runs` that holds the subject.
Result<Decision> purge_runs(Store& store, std::string_view noun, const std::string& subject,
                            const Author& author) {
  const auto object = [&](const std::optional<Decision>& before) -> Status {
    if (database_of(store).value<int>(
            fmt::format("SELECT 1 FROM run_facts WHERE {} = ? AND NOT purged", noun), subject)) {
      return Ok{};
    }
    if (!before) return Error{fmt::format("no run of {} {} is known", noun, subject)};
    return Error{fmt::format("decision {} has purged every run of that {}", before->number, noun)};
  };
  return decide(store, {.action = Action::purge, .subject = subject, .author = author}, object);
}

std::string subject_of(const BanTarget& target) {
  const auto* key = std::get_if<PublicKey>(&target);
  return key != nullptr ? key->hex() : std::get<AddressRange>(target).text();
}

}  // namespace

std::optional<Decision> decision_in_force(Database& database, std::string_view topic,
                                          std::string_view subject) {
  const std::vector<Decision> found =
      select_decisions(database, "in_force d WHERE topic = ? AND subject = ?", topic, subject);
  return found.empty() ? std::nullopt : std::optional{found.front()};
}

Result<Decision> log_decision(Store& store, std::string_view topic, Decision decision) {
  Author& author = decision.author;
  if (const Status tidy = tidy_text(author.who, "its author's name", kMaxModeratorBytes); !tidy) {
    return tidy.error();
  }
  if (const Status tidy = tidy_text(author.reason, "a reason", kMaxReasonBytes); !tidy) {
    return tidy.error();
  }
  Database& database = database_of(store);
  decision.number = *database.value<std::int64_t>(
      "INSERT INTO decisions (topic, action, subject, who, reason, at, until, undoes) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING number",
      topic, action_name(decision.action), decision.subject, author.who, author.reason, author.at,
      decision.until, decision.undoes);

  const std::string_view subject = decision.subject;
  const RunsOf scope = runs_concerned(topic, subject);
  if (topic != "note") {
    refresh_entries(database, scope,
                    scope == RunsOf::match ? subject.substr(0, subject.find(':')) : subject);
  }
  if (const Status written = write_decision_file(store); !written) return written.error();
  return decision;
}

std::string_view action_name(Action action) {
  return kActionNames.at(static_cast<std::size_t>(action));
}

bool is_name_of_a_note(std::string_view action) {
  const auto found = std::ranges::find(kActionNames, action);
  return found != kActionNames.end() &&
         static_cast<Action>(found - kActionNames.begin()) > Action::undo;
}

Result<Decision> log_note(Store& store, Action action, std::string_view subject,
                          const Author& author) {
  return database_of(store).write([&] {
    return log_decision(store, "note",
                        {.action = action, .subject = printable(subject), .author = author});
  });
}

// A room's name is its creator's text, so a word before it keeps it from being taken for a run.
Status note_order(Store& store, const Order& order, std::string_view server) {
  const auto action =
      static_cast<Action>(static_cast<int>(Action::kick) + static_cast<int>(order.kind));
  std::string subject = order.target.empty() ? "server" : "room " + order.target;
  if (order.kind <= OrderKind::unmute) subject = order.target;
  if (!server.empty()) subject += fmt::format(", asked of {}", server);
  const auto noted =
      log_note(store, action, subject,
               {order.who, trimmed(order.text).empty() ? "no reason given" : order.text});
  return noted ? Status{Ok{}} : noted.error();
}

Result<std::vector<RunStruck>> recent_strikes(Store& store, UnixTime now) {
  return database_of(store).read([&]() -> Result<std::vector<RunStruck>> {
    Statement row = database_of(store).query(
        "SELECT player, m.id, title, reason FROM in_force d "
        "CROSS JOIN runs r ON r.match_id = substr(subject, 1, 32) AND r.slot = substr(subject, 34) "
        "+ 0 "
        "CROSS JOIN matches m ON m.id = r.match_id "
        "WHERE d.number > (SELECT number FROM last_untold_decision) "
        "AND action = 'strike' AND at > ? ORDER BY d.number DESC LIMIT ?",
        now - UnixTime{kStrikeNoticeDays} * 86'400, kMaxStrikeNotices);
    std::vector<RunStruck> strikes;
    while (row.step()) {
      strikes.push_back({row.take<PublicKey>(), row.take<MatchId>(), row.take<std::string>(),
                         row.take<std::string>()});
    }
    return strikes;
  });
}

Result<BanTarget> resolve_ban_target(Store& store, std::string_view text) {
  if (text.find_first_of(".:/") != std::string_view::npos) {
    const Result<AddressRange> range = AddressRange::parse(text);
    if (!range) return range.error();
    return BanTarget{*range};
  }
  const Result<PublicKey> key = resolve_player(store, text, Audience::moderators);
  if (!key) return key.error();
  return BanTarget{*key};
}

Result<Decision> clear_run(Store& store, const RunId& run, const Author& author) {
  return rule_on_run(store, Action::clear, run, author);
}

Result<Decision> strike_run(Store& store, const RunId& run, const Author& author) {
  return rule_on_run(store, Action::strike, run, author);
}

Result<Decision> ban(Store& store, const BanTarget& target, std::optional<UnixTime> until,
                     const Author& author) {
  const auto object = [&](const std::optional<Decision>& before) -> Status {
    if (until && *until <= author.at) return Error{"a ban must end later than it begins"};
    // It would replace the longer ban, and so let the player in early.
    if (until && before && before->action == Action::ban &&
        before->until.value_or(INT64_MAX) > *until) {
      return Error{fmt::format("decision {} bans it for longer: unban it first", before->number)};
    }
    return Ok{};
  };
  return decide(
      store,
      {.action = Action::ban, .subject = subject_of(target), .author = author, .until = until},
      object);
}

Result<Decision> unban(Store& store, const BanTarget& target, const Author& author) {
  const std::string subject = subject_of(target);
  const auto object = [&](const std::optional<Decision>& before) -> Status {
    if (before && before->action == Action::ban) return Ok{};
    return Error{fmt::format("no ban names exactly {}", subject)};
  };
  return decide(store, {.action = Action::unban, .subject = subject, .author = author}, object);
}

Result<Decision> purge_board(Store& store, const BoardId& board, const Author& author) {
  return purge_runs(store, "board", board.hex(), author);
}

Result<Decision> purge_player(Store& store, const PublicKey& player, const Author& author) {
  return purge_runs(store, "player", player.hex(), author);
}

Result<Decision> trust_key(Store& store, const PublicKey& key, const Author& author) {
  return database_of(store).write([&]() -> Result<Decision> {
    const std::optional<Decision> before =
        decision_in_force(database_of(store), "trust", key.hex());
    if (before && before->action == Action::trust) return *before;
    return log_decision(store, "trust",
                        {.action = Action::trust, .subject = key.hex(), .author = author});
  });
}

Result<Decision> withdraw_key(Store& store, const PublicKey& key, const Author& author) {
  const auto object = [&](const std::optional<Decision>& before) -> Status {
    if (!before || before->action != Action::trust) return Error{key.hex() + " is not trusted"};
    if (is_own_key(database_of(store), key.hex())) return own_key_error();
    return Ok{};
  };
  return decide(store, {.action = Action::withdraw, .subject = key.hex(), .author = author},
                object);
}

Status adopt_own_key(Store& store, const PublicKey& key) {
  Database& database = database_of(store);
  // With nothing to change it writes nothing, so that a server can start on a full disk.
  const Result<Decision> standing = database.write([&]() -> Result<Decision> {
    if (!is_own_key(database, key.hex())) database.run("REPLACE INTO own_key VALUES (1, ?)", key);
    if (const auto before = decision_in_force(database, "trust", key.hex())) return *before;
    return log_decision(
        store, "trust",
        {.action = Action::trust, .subject = key.hex(), .author = {"server", "its own key"}});
  });
  if (!standing) return standing.error();
  if (standing->action == Action::trust) return Ok{};
  return Error{
      fmt::format("decision {} withdrew this server's key, so its runs are not ranked: "
                  "rotate the key, or trust it again",
                  standing->number)};
}

Result<Decision> undo_decision(Store& store, std::int64_t number, const Author& author) {
  Database& database = database_of(store);
  return database.write([&]() -> Result<Decision> {
    const auto found = select_decisions(database, "decisions d WHERE number = ?", number);
    if (found.empty()) return Error{fmt::format("there is no decision {}", number)};
    const Decision& target = found.front();
    if (target.undone) return Error{fmt::format("decision {} is undone already", number)};
    if (target.undoes) {
      return Error{fmt::format("decision {} is itself an undo: decide afresh instead", number)};
    }
    if (target.action > Action::undo) {
      return Error{fmt::format("entry {} only notes what was done, and cannot be undone", number)};
    }
    const std::string_view topic = topic_of(target.action);
    const std::int64_t latest = decision_in_force(database, topic, target.subject).value().number;
    if (latest != number) {
      return Error{fmt::format("decision {} has replaced decision {}", latest, number)};
    }
    if (target.action == Action::trust && is_own_key(database, target.subject)) {
      return own_key_error();
    }
    return log_decision(
        store, topic,
        {.action = Action::undo, .subject = target.subject, .author = author, .undoes = number});
  });
}

Result<std::vector<Decision>> audit_log(Store& store, std::string_view subject,
                                        const PageRange& range) {
  return database_of(store).read([&]() -> Result<std::vector<Decision>> {
    return select_decisions(database_of(store),
                            "decisions d WHERE instr(subject, ?) = 1 AND number < ? "
                            "ORDER BY number DESC LIMIT ? OFFSET ?",
                            subject, parse_whole(range.after).value_or(INT64_MAX),
                            range.bounded_limit(), range.bounded_offset());
  });
}

Result<std::vector<Decision>> bans_in_force(Store& store, UnixTime now) {
  return database_of(store).read([&]() -> Result<std::vector<Decision>> {
    return select_decisions(
        database_of(store),
        "in_force d WHERE action = 'ban' AND (until IS NULL OR until > ?) ORDER BY number DESC",
        now);
  });
}

Result<std::vector<WitnessKey>> witness_keys(Store& store) {
  Database& database = database_of(store);
  return database.read([&]() -> Result<std::vector<WitnessKey>> {
    std::vector<WitnessKey> keys;
    for (const Decision& decision :
         select_decisions(database, "in_force d WHERE topic = 'trust' ORDER BY number")) {
      const std::optional<PublicKey> key = PublicKey::parse(decision.subject);
      if (!key) throw DatabaseFailure::damage("it holds a malformed key");
      keys.push_back({*key, decision.action == Action::trust, is_own_key(database, key->hex()),
                      *database.value<int>("SELECT count(*) FROM replays WHERE witness = ?", *key),
                      decision});
    }
    return keys;
  });
}

Result<std::vector<PublicKey>> trusted_keys(Store& store) {
  return database_of(store).read([&]() -> Result<std::vector<PublicKey>> {
    return database_of(store).column<PublicKey>(
        "SELECT subject FROM in_force WHERE action = 'trust'");
  });
}

}  // namespace tutti
