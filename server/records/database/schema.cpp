#include "server/records/database/schema.hpp"

#include <fmt/format.h>

#include "shared/review/sketch.hpp"

namespace tutti {
namespace {

constexpr int kApplicationId = 0x54757474;  // "Tutt"

constexpr std::string_view kFirstSchema = R"sql(
CREATE TABLE matches (
  id TEXT PRIMARY KEY,
  digest TEXT NOT NULL,  -- Tells the same match from another that borrows its id.
  level TEXT NOT NULL, title TEXT NOT NULL,
  mode INTEGER NOT NULL, lives INTEGER NOT NULL, speed INTEGER NOT NULL, seed INTEGER NOT NULL,
  started_at INTEGER NOT NULL, ticks INTEGER NOT NULL, players INTEGER NOT NULL
) STRICT;
CREATE INDEX matches_by_time ON matches (started_at);

CREATE TABLE replays (
  match_id TEXT NOT NULL REFERENCES matches,
  witness TEXT NOT NULL,
  file TEXT UNIQUE,  -- Its name in replays/; NULL once it is gone.
  PRIMARY KEY (match_id, witness)
) STRICT;
CREATE INDEX replays_by_witness ON replays (witness);

CREATE TABLE boards (
  id TEXT PRIMARY KEY,
  level TEXT NOT NULL, title TEXT NOT NULL, rules_version INTEGER NOT NULL,
  mode INTEGER NOT NULL, lives INTEGER NOT NULL, speed INTEGER NOT NULL, seed INTEGER NOT NULL,
  team_size INTEGER NOT NULL, bots INTEGER NOT NULL,
  size INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX boards_by_level ON boards (level);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,  -- Rises in the order of recording.
  match_id TEXT NOT NULL REFERENCES matches, slot INTEGER NOT NULL,
  board TEXT NOT NULL REFERENCES boards, level TEXT NOT NULL,
  player TEXT NOT NULL, name TEXT NOT NULL, bot INTEGER NOT NULL,
  progress REAL NOT NULL, hits INTEGER NOT NULL, dashes INTEGER NOT NULL,
  filled_ticks INTEGER NOT NULL, place INTEGER NOT NULL,
  fault INTEGER NOT NULL,  -- The RunStatus that the replay alone gives; 0 if it may be ranked.
  sort_key BLOB NOT NULL,  -- Less is better.
  input_signature BLOB,
  UNIQUE (match_id, slot)
) STRICT;
CREATE INDEX runs_by_player ON runs (player, board);
CREATE INDEX runs_by_board ON runs (board);
CREATE INDEX latest_runs_of_level ON runs (level);
CREATE INDEX best_runs_of_level ON runs (level, sort_key);

CREATE TABLE flags (
  run INTEGER NOT NULL REFERENCES runs,
  kind TEXT NOT NULL, figure REAL NOT NULL, detail TEXT NOT NULL
) STRICT;
CREATE INDEX flags_by_run ON flags (run);

-- Each player's best run that counts. It follows from the other tables.
CREATE TABLE entries (
  board TEXT NOT NULL REFERENCES boards, sort_key BLOB NOT NULL,
  player TEXT NOT NULL, run INTEGER NOT NULL UNIQUE REFERENCES runs,
  PRIMARY KEY (board, sort_key), UNIQUE (player, board)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER board_grows AFTER INSERT ON entries
  BEGIN UPDATE boards SET size = size + 1 WHERE id = new.board; END;
CREATE TRIGGER board_shrinks AFTER DELETE ON entries
  BEGIN UPDATE boards SET size = size - 1 WHERE id = old.board; END;

CREATE TABLE decisions (
  number INTEGER PRIMARY KEY,
  topic TEXT NOT NULL CHECK (topic IN ('run', 'ban', 'trust')),
  action TEXT NOT NULL
    CHECK (action IN ('clear', 'strike', 'ban', 'unban', 'trust', 'withdraw', 'undo')),
  subject TEXT NOT NULL,
  who TEXT NOT NULL, reason TEXT NOT NULL, at INTEGER NOT NULL,
  until INTEGER,
  undoes INTEGER UNIQUE REFERENCES decisions
) STRICT;
CREATE INDEX decisions_by_subject ON decisions (subject, topic);
CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
  BEGIN SELECT raise(ABORT, 'the audit log only grows'); END;
CREATE TRIGGER decisions_never_vanish BEFORE DELETE ON decisions
  BEGIN SELECT raise(ABORT, 'the audit log only grows'); END;

CREATE TABLE own_key (only INTEGER PRIMARY KEY CHECK (only = 1), key TEXT NOT NULL) STRICT;

CREATE TABLE publish_queue (
  match_id TEXT NOT NULL UNIQUE REFERENCES matches,
  due_at INTEGER NOT NULL DEFAULT 0, failed_attempts INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE VIEW not_undone AS SELECT * FROM decisions d
  WHERE action != 'undo' AND NOT EXISTS (SELECT 1 FROM decisions WHERE undoes = d.number);
CREATE VIEW in_force AS SELECT * FROM not_undone d WHERE NOT EXISTS (
  SELECT 1 FROM not_undone WHERE subject = d.subject AND topic = d.topic AND number > d.number);

CREATE VIEW replay_facts AS SELECT *,
  EXISTS (SELECT 1 FROM in_force WHERE subject = witness AND action = 'trust') AS trusted
  FROM replays;
CREATE VIEW run_facts AS SELECT *,
  (SELECT action FROM in_force WHERE subject = r.match_id || ':' || r.slot) AS ruling,
  EXISTS (SELECT 1 FROM in_force WHERE subject = r.player AND action = 'ban' AND until IS NULL)
    AS banned,
  EXISTS (SELECT 1 FROM replay_facts WHERE match_id = r.match_id AND trusted) AS witnessed,
  EXISTS (SELECT 1 FROM replay_facts WHERE match_id = r.match_id AND trusted AND file NOT NULL)
    AS watchable
  FROM runs r;
)sql";

// Adds private matches, runs that may not open their board, and purges.
constexpr std::string_view kSecondSchema = R"sql(
DROP VIEW run_facts;
DROP VIEW replay_facts;
DROP VIEW in_force;
DROP VIEW not_undone;

ALTER TABLE matches ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;
CREATE INDEX matches_by_level ON matches (level);

-- The file was lost or refused, and not removed by retention, so it may come back.
ALTER TABLE replays ADD COLUMN is_missing INTEGER NOT NULL DEFAULT 0;

-- When its match started, if the match's terms let it open its board; else NULL.
ALTER TABLE runs ADD COLUMN opens_at INTEGER;
UPDATE runs SET opens_at = (SELECT started_at FROM matches WHERE id = match_id);
CREATE INDEX openers_of_board ON runs (board, opens_at, match_id) WHERE opens_at NOT NULL;

-- It has a run in `openers`. Like the entries, this follows from the other tables.
ALTER TABLE boards ADD COLUMN is_open INTEGER NOT NULL DEFAULT 0;

-- SQLite cannot change a CHECK, so the table is made again.
ALTER TABLE decisions RENAME TO former_decisions;
CREATE TABLE decisions (
  number INTEGER PRIMARY KEY,
  topic TEXT NOT NULL CHECK (topic IN ('run', 'ban', 'trust', 'purge')),
  action TEXT NOT NULL
    CHECK (action IN ('clear', 'strike', 'ban', 'unban', 'trust', 'withdraw', 'purge', 'undo')),
  subject TEXT NOT NULL,
  who TEXT NOT NULL, reason TEXT NOT NULL, at INTEGER NOT NULL,
  until INTEGER,
  undoes INTEGER UNIQUE REFERENCES decisions
) STRICT;
INSERT INTO decisions SELECT * FROM former_decisions ORDER BY number;
DROP TABLE former_decisions;
CREATE INDEX decisions_by_subject ON decisions (subject, topic);
CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
  BEGIN SELECT raise(ABORT, 'the audit log only grows'); END;
CREATE TRIGGER decisions_never_vanish BEFORE DELETE ON decisions
  BEGIN SELECT raise(ABORT, 'the audit log only grows'); END;

CREATE VIEW not_undone AS SELECT * FROM decisions d
  WHERE action != 'undo' AND NOT EXISTS (SELECT 1 FROM decisions WHERE undoes = d.number);
CREATE VIEW in_force AS SELECT * FROM not_undone d WHERE NOT EXISTS (
  SELECT 1 FROM not_undone WHERE subject = d.subject AND topic = d.topic AND number > d.number);

CREATE VIEW replay_facts AS SELECT *,
  EXISTS (SELECT 1 FROM in_force WHERE subject = witness AND action = 'trust') AS trusted
  FROM replays;
CREATE VIEW run_facts AS SELECT *,
  (SELECT action FROM in_force WHERE subject = r.match_id || ':' || r.slot) AS ruling,
  EXISTS (SELECT 1 FROM in_force WHERE subject = r.player AND action = 'ban' AND until IS NULL)
    AS banned,
  EXISTS (SELECT 1 FROM not_undone WHERE subject IN (r.player, r.board) AND action = 'purge'
    AND at >= (SELECT started_at FROM matches WHERE id = r.match_id)) AS purged,
  EXISTS (SELECT 1 FROM replay_facts WHERE match_id = r.match_id AND trusted) AS witnessed,
  EXISTS (SELECT 1 FROM replay_facts WHERE match_id = r.match_id AND trusted AND file NOT NULL)
    AS watchable,
  (SELECT is_open FROM boards WHERE id = r.board) AS board_is_open
  FROM runs r;
CREATE VIEW match_facts AS SELECT rowid AS number, *,
  NOT EXISTS (SELECT 1 FROM run_facts WHERE match_id = m.id AND NOT purged) AS is_purged
  FROM matches m;

-- The runs that hold their board open. A strike or a ban of one takes nobody else off the board.
CREATE VIEW openers AS SELECT * FROM run_facts
  WHERE opens_at NOT NULL AND fault = 0 AND watchable AND NOT purged;
UPDATE boards SET is_open = EXISTS (SELECT 1 FROM openers WHERE board = boards.id);
)sql";

// Adds what keeps the cost of ranking and of queries from growing with history.
constexpr std::string_view kThirdSchema = R"sql(
ALTER TABLE runs ADD COLUMN played_at INTEGER NOT NULL DEFAULT 0;  -- When its match started.
ALTER TABLE runs ADD COLUMN sketch BLOB;  -- NULL for a run that is too short to be copied.
DROP INDEX runs_by_player;
DROP INDEX latest_runs_of_level;
DROP INDEX best_runs_of_level;
UPDATE runs SET played_at = (SELECT started_at FROM matches WHERE id = match_id),
  sketch = sketch_of(input_signature);
CREATE INDEX runs_by_player ON runs (player, played_at);
CREATE INDEX best_runs_of_player ON runs (player, board, sort_key) WHERE fault = 0;
CREATE INDEX latest_sketches ON runs (level, id, sketch) WHERE sketch NOT NULL;
CREATE INDEX best_sketches ON runs (level, sort_key, sketch) WHERE sketch NOT NULL;

-- Its run awaits a moderator. Like the entries, this follows from the other tables.
ALTER TABLE flags ADD COLUMN is_open INTEGER NOT NULL DEFAULT 1;
UPDATE flags SET is_open = (SELECT ruling IS NULL AND NOT purged FROM run_facts WHERE id = run);
CREATE INDEX open_flags ON flags (run) WHERE is_open;

-- How many of a board's sort keys begin with each prefix of these lengths: half of the progress, all
-- of it, the hits, the dashes, and the start to within a day. A rank is a sum of a few of them.
CREATE TABLE tally_lengths (length INTEGER PRIMARY KEY, shorter INTEGER NOT NULL) STRICT;
INSERT INTO tally_lengths VALUES (2, 0), (4, 2), (8, 4), (12, 8), (18, 12);
CREATE TABLE tallies (
  board TEXT NOT NULL, length INTEGER NOT NULL, prefix BLOB NOT NULL, size INTEGER NOT NULL,
  PRIMARY KEY (board, length, prefix)
) STRICT, WITHOUT ROWID;
INSERT INTO tallies SELECT board, length, substr(sort_key, 1, length), count(*)
  FROM entries, tally_lengths GROUP BY 1, 2, 3;
CREATE TRIGGER tallies_grow AFTER INSERT ON entries BEGIN
  INSERT INTO tallies SELECT new.board, length, substr(new.sort_key, 1, length), 1
    FROM tally_lengths WHERE true ON CONFLICT DO UPDATE SET size = size + 1;
END;
CREATE TRIGGER tallies_shrink AFTER DELETE ON entries BEGIN
  INSERT INTO tallies SELECT old.board, length, substr(old.sort_key, 1, length), 0
    FROM tally_lengths WHERE true ON CONFLICT DO UPDATE SET size = size - 1;
END;
CREATE TRIGGER empty_tallies_go AFTER UPDATE ON tallies WHEN new.size = 0 BEGIN
  DELETE FROM tallies WHERE board = new.board AND length = new.length AND prefix = new.prefix;
END;
)sql";

// Takes the order of published matches from this server's clock, and not from their senders'.
constexpr std::string_view kFourthSchema = R"sql(
-- When it started, or when it arrived if it was published. So are `played_at` and `opens_at`.
ALTER TABLE matches RENAME COLUMN started_at TO counted_at;
ALTER TABLE matches ADD COLUMN started_at INTEGER NOT NULL DEFAULT 0;  -- By its witness's clock.
UPDATE matches SET started_at = counted_at;
ALTER TABLE matches ADD COLUMN received_us INTEGER;  -- NULL unless it was published.
)sql";

// Adds notes: what moderators did that puts nothing in force.
constexpr std::string_view kFifthSchema = R"sql(
CREATE TABLE former_decisions AS SELECT * FROM decisions;
DROP TABLE decisions;
CREATE TABLE decisions (
  number INTEGER PRIMARY KEY,
  topic TEXT NOT NULL CHECK (topic IN ('run', 'ban', 'trust', 'purge', 'note')),
  action TEXT NOT NULL CHECK (topic = 'note' OR
    action IN ('clear', 'strike', 'ban', 'unban', 'trust', 'withdraw', 'purge', 'undo')),
  subject TEXT NOT NULL,
  who TEXT NOT NULL, reason TEXT NOT NULL, at INTEGER NOT NULL,
  until INTEGER,
  undoes INTEGER UNIQUE REFERENCES decisions
) STRICT;
INSERT INTO decisions SELECT * FROM former_decisions ORDER BY number;
DROP TABLE former_decisions;
CREATE INDEX decisions_by_subject ON decisions (subject, topic);
CREATE TRIGGER decisions_never_change BEFORE UPDATE ON decisions
  BEGIN SELECT raise(ABORT, 'the audit log only grows'); END;
CREATE TRIGGER decisions_never_vanish BEFORE DELETE ON decisions
  BEGIN SELECT raise(ABORT, 'the audit log only grows'); END;

-- The reasons up to this number were not written for players to read.
CREATE TABLE last_untold_decision AS SELECT ifnull(max(number), 0) AS number FROM decisions;
)sql";

Bytes sketch_of_stored(ByteView signature) {
  const Result<InputSignature> decoded = decode_signature(signature);
  return decoded ? sketch_of(*decoded) : Bytes{};
}

Result<int> checked_version(Database& database, int newest) {
  const int version = *database.value<int>("PRAGMA user_version");
  const bool is_blank = version == 0 && !database.value<int>("SELECT 1 FROM sqlite_schema");
  if (!is_blank && database.value<int>("PRAGMA application_id") != kApplicationId) {
    return Error{fmt::format("{} is not a Tutti database", database.name())};
  }
  if (version < 0 || version > newest) {
    return Error{fmt::format("{} has schema version {}, and this program knows none above {}: use "
                             "a newer Tutti, or restore a backup",
                             database.name(), version, newest),
                 ErrorKind::unsupported};
  }
  return version;
}

}  // namespace

std::span<const std::string_view> schema_steps() {
  static constexpr std::array kSteps{kFirstSchema, kSecondSchema, kThirdSchema, kFourthSchema,
                                     kFifthSchema};
  return kSteps;
}

Result<int> known_schema_version(Database& database) {
  return checked_version(database, static_cast<int>(schema_steps().size()));
}

Status migrate(Database& database, std::span<const std::string_view> steps) {
  const int newest = static_cast<int>(steps.size());
  const Result<int> found = database.read([&] { return checked_version(database, newest); });
  if (!found) return found.error();
  if (Status switched = database.use_write_ahead_log(); !switched || *found == newest) {
    return switched;
  }
  const Status migrated = database.write([&]() -> Status {
    // Another process may have got here first.
    const Result<int> version = checked_version(database, newest);
    if (!version) return version.error();
    database.define_function("sketch_of", sketch_of_stored);
    for (const std::string_view step : steps.subspan(*version)) {
      database.run_script(std::string{step});
    }
    // A pragma takes no parameters.
    database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                    kApplicationId, newest));
    return Ok{};
  });
  if (migrated) return Ok{};
  return Error{fmt::format("{}; it stays at schema version {}", migrated.error().message, *found),
               migrated.error().kind};
}

}  // namespace tutti
