#include "server/records/boards/recording.hpp"

#include <set>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/review/sketch.hpp"

namespace tutti {
namespace {

int team_size_of(const Verification& found) {
  if (!found.header->ranking.team_counts_keys) return static_cast<int>(found.players.size());
  std::set<PublicKey> keys;
  for (const PlayerInfo& player : found.players) keys.insert(player.key);
  return static_cast<int>(keys.size());
}

bool may_open_board(const Verification& found) {
  const RankingTerms& terms = found.header->ranking;
  if (terms.is_private || terms.new_board == NewBoard::never) return false;
  return terms.new_board == NewBoard::always || !found.ended_early;
}

BoardTerms terms_of(const Verification& found, Slot slot) {
  const MatchHeader& header = *found.header;
  BoardTerms terms{
      .level = header.level, .options = header.options, .bots = found.players[slot.index].bot};
  if (header.seed_source != SeedSource::chosen) terms.options.seed = {};
  // Teammates revive each other, so a larger team has an easier game.
  if (is_team_mode(header.options.mode)) terms.team_size = team_size_of(found);
  return terms;
}

RunStatus fault_of(const Verification& found, Slot slot) {
  if (found.header->ranking.is_private) return RunStatus::private_match;
  if (found.result->standings[slot.index].rank == 0) return RunStatus::joined_late;
  if (has_too_many_filled_ticks(found.figures[slot.index])) return RunStatus::too_many_filled_ticks;
  if (is_team_mode(found.header->options.mode) && !found.players[slot.index].bot &&
      std::ranges::any_of(found.players, &PlayerInfo::bot)) {
    return RunStatus::bot_teammates;
  }
  return RunStatus::ranked;
}

template <std::unsigned_integral T>
void write_big_endian(T value, Bytes& out) {
  for (int shift = 8 * (sizeof(T) - 1); shift >= 0; shift -= 8) {
    out.push_back(static_cast<std::uint8_t>(value >> shift));
  }
}

// What orders a match among others. Another server's clock may be wrong, so it plays no part.
struct MatchTime {
  UnixTime started_at = 0;
  std::optional<ReceiptTime> received;
  double level_seconds = 0;  // At the match's speed.

  [[nodiscard]] UnixTime counted_at() const {
    return received ? std::chrono::floor<std::chrono::seconds>(received->time_since_epoch()).count()
                    : started_at;
  }
};

// Comparing two of these as bytes gives a board's order.
Bytes sort_key_of(const RunId& run, const Standing& standing, const MatchTime& time) {
  Bytes key;
  write_big_endian(~word_of(standing.progress), key);  // Floats from 0 up sort as their bits do.
  write_big_endian(static_cast<std::uint32_t>(standing.hits), key);
  write_big_endian(static_cast<std::uint32_t>(standing.dashes), key);
  // This server's own runs go by their start. So a published one is taken to have started as long
  // before its arrival as its progress takes, which is the same for all the runs that it ties with.
  const UnixTime play =
      time.received ? static_cast<UnixTime>(standing.progress * time.level_seconds) : 0;
  // A start that is unknown, and so 0, wraps round and comes last.
  write_big_endian(static_cast<std::uint64_t>(time.counted_at() - play) - 1, key);
  if (time.received)
    write_big_endian(static_cast<std::uint64_t>(time.received->time_since_epoch().count()), key);
  append(key, run.match.bytes);
  write_big_endian(run.slot.index, key);
  return key;
}

// The board stays closed and untitled until refresh_entries finds a run that opens it.
void record_board(Database& database, const BoardTerms& terms) {
  database.run(
      "INSERT OR IGNORE INTO boards (id, level, title, rules_version, mode, lives, speed, seed, "
      "team_size, bots) VALUES (?, ?, '', ?, ?, ?, ?, ?, ?, ?)",
      terms.id(), terms.level, terms.rules_version, terms.options.mode, terms.options.lives,
      terms.options.speed, terms.options.seed.value, terms.team_size, terms.bots);
}

void record_run(Database& database, const Verification& found, Slot slot, const MatchTime& time) {
  const MatchHeader& header = *found.header;
  const PlayerInfo& player = found.players[slot.index];
  const Standing& standing = found.result->standings[slot.index];
  const BoardTerms terms = terms_of(found, slot);
  record_board(database, terms);
  const Bytes sketch = sketch_of(found.signatures[slot.index]);
  // A run that is there already keeps its id, and with it its place in the order of recording.
  const std::int64_t run = *database.value<std::int64_t>(
      "REPLACE INTO runs (id, match_id, slot, board, level, player, name, bot, progress, hits, "
      "dashes, filled_ticks, place, fault, sort_key, input_signature, opens_at, played_at, sketch) "
      "VALUES ((SELECT id FROM runs WHERE match_id = ?1 AND slot = ?2), ?1, ?2, ?, ?, ?, ?, ?, ?, "
      "?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      header.id, slot.index, terms.id(), header.level, player.key,
      printable(player.name, kMaxNameBytes), player.bot, standing.progress, standing.hits,
      standing.dashes, found.filled_ticks[slot.index], standing.rank, fault_of(found, slot),
      sort_key_of({header.id, slot}, standing, time),
      encode_signature(found.signatures[slot.index]),
      may_open_board(found) ? std::optional{time.counted_at()} : std::nullopt, time.counted_at(),
      sketch.empty() ? std::nullopt : std::optional{sketch});
  for (const ReviewFlag& flag : found.flags) {
    if (flag.slot != slot) continue;
    database.run("INSERT INTO flags (run, kind, figure, detail) VALUES (?, ?, ?, ?)", run,
                 flag_name(flag.kind), flag.figure, flag.sentence);
  }
}

}  // namespace

Digest match_digest(const MatchHeader& header, const MatchResult& result) {
  Sha256 digest;
  digest.update(header.level.bytes);
  digest.update(bytes_of(result.final_hash.hex()));
  for (const PlayerInfo& player : header.players) digest.update(player.key.bytes);
  return digest.digest();
}

void record_match(Database& database, const Verification& found, const Level& level,
                  std::optional<ReceiptTime> received) {
  const MatchHeader& header = *found.header;
  // A match may have a file from each of two witnesses, and keeps the time of the first.
  if (database.value<int>("SELECT 1 FROM matches WHERE id = ?", header.id)) {
    const auto kept =
        database.value<std::int64_t>("SELECT received_us FROM matches WHERE id = ?", header.id);
    received = kept ? std::optional{ReceiptTime{std::chrono::microseconds{*kept}}} : std::nullopt;
  }
  const MatchTime time{header.started_at, received,
                       to_seconds(level.length, level.fps) * 100 / header.options.speed};
  database.run("DELETE FROM flags WHERE run IN (SELECT id FROM runs WHERE match_id = ?)",
               header.id);
  database.run("DELETE FROM entries WHERE run IN (SELECT id FROM runs WHERE match_id = ?)",
               header.id);
  database.run(
      "REPLACE INTO matches (rowid, id, digest, level, title, mode, lives, speed, seed, "
      "started_at, ticks, players, is_private, counted_at, received_us) "
      "VALUES ((SELECT rowid FROM matches WHERE id = ?1), ?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
      "?)",
      header.id, match_digest(header, *found.result), header.level,
      printable(header.level_title, kMaxTitleBytes), header.options.mode, header.options.lives,
      header.options.speed, header.options.seed.value, header.started_at, found.result->ticks.index,
      found.players.size(), header.ranking.is_private, time.counted_at(),
      received ? std::optional{received->time_since_epoch().count()} : std::nullopt);
  for (std::size_t index = 0; index < found.players.size(); ++index) {
    const Slot slot{static_cast<std::uint16_t>(index)};
    record_run(database, found, slot, time);
  }
}

}  // namespace tutti
