#include "server/records/boards/intake.hpp"

#include <fmt/format.h>

#include "server/records/boards/copy_search.hpp"
#include "server/records/boards/entries.hpp"
#include "server/records/boards/recording.hpp"
#include "server/records/disk_reserve.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/publish_queue.hpp"
#include "server/records/replay_store.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"

namespace tutti {

// What a file says of itself under a signature that holds.
struct SignedReplay {
  ReplayParts parts;
  PublicKey witness;
  MatchHeader header;
  Digest digest;
};

namespace {

constexpr std::size_t kMaxBakedLevels = 8;

Result<Ingested> refusal_of(const Error& error) {
  if (error.kind == ErrorKind::unsupported) return error;
  return Ingested{Intake::invalid, error.message};
}

bool is_archived(const Store& store, const LevelId& level) {
  std::error_code ignored;
  return std::filesystem::exists(archived_level_path(store.data_dir(), level), ignored);
}

// Nothing if the file is not signed. It unpacks nothing, so a stranger's file costs little.
Result<std::optional<SignedReplay>> read_signed_replay(ByteView file) {
  Result<ReplayParts> parts = split_replay(file);
  if (!parts) return parts.error();
  const std::span<const Chunk> chunks = parts->chunks;
  if (chunks.size() < 3 || chunks.back().kind != ChunkKind::closing) {
    return Error{"the replay is cut short"};
  }
  const Result<std::optional<ReplaySignature>> read = read_signature(parts->replay, chunks.back());
  if (!read) return read.error();
  const std::optional<ReplaySignature>& signature = *read;
  if (!signature) return std::optional<SignedReplay>{};
  if (!signature->is_valid) return Error{"the signature is not of this content"};
  const Result<MatchHeader> header = decode_header(chunks.front().payload);
  if (!header) return header.error();
  const Result<MatchResult> result = decode_result(chunks[chunks.size() - 2].payload);
  if (!result) return result.error();
  return std::optional{
      SignedReplay{*std::move(parts), signature->key, *header, match_digest(*header, *result)}};
}

// The answer, if the database gives it without the match being played again.
std::optional<Ingested> settle_by_records(Database& database, const Arrival& arrival,
                                          const SignedReplay& replay) {
  const MatchId& match = replay.header.id;
  const auto trust = database.value<std::string>(
      "SELECT action FROM in_force WHERE topic = 'trust' AND subject = ?", replay.witness);
  if (!trust || (arrival.kind == Arrival::Kind::upload && trust != "trust")) {
    return Ingested{Intake::untrusted,
                    fmt::format("signed by {}, which is not trusted", replay.witness.hex()), match};
  }
  if (arrival.kind == Arrival::Kind::upload && replay.header.ranking.is_private) {
    return Ingested{Intake::invalid, "the match is private", match};
  }
  const auto digest = database.value<Digest>("SELECT digest FROM matches WHERE id = ?", match);
  if (digest && digest != replay.digest) {
    return Ingested{Intake::invalid, "another match has the id " + match.hex(), match};
  }
  const auto listed = database.value<std::string>(
      "SELECT file FROM replays WHERE match_id = ? AND witness = ?", match, replay.witness);
  if (!listed || (arrival.kind == Arrival::Kind::rebuilt_file && listed == arrival.file_name)) {
    return std::nullopt;
  }
  return Ingested{Intake::duplicate, {}, match};
}

// Gives the file's name. The level comes first, so that no replay is ever without it.
Result<std::string> keep_upload(const Store& store, const SignedReplay& replay,
                                const Level& level) {
  // A level that came with the replay also mends a damaged copy.
  if (!replay.parts.packed_level.empty() || !is_archived(store, replay.header.level)) {
    const Status archived =
        archive_level(store.data_dir(), replay.header.level, pack_level(level, {}));
    if (!archived) return archived.error();
  }
  std::string name = received_replay_name(
      std::chrono::floor<std::chrono::microseconds>(std::chrono::system_clock::now()),
      replay.header.id, replay.witness);
  Status written = check_room_for(store.replays_dir() / name, replay.parts.replay.size());
  if (written) written = write_file(store.replays_dir() / name, replay.parts.replay);
  if (!written) return written.error();
  return name;
}

bool enqueue_publication(Database& database, const MatchId& match) {
  if (database.value<int>("SELECT count(*) FROM publish_queue") >= kMaxPublishQueue) return false;
  database.run("INSERT OR IGNORE INTO publish_queue (match_id) VALUES (?)", match);
  return true;
}

Result<Ingested> commit_arrival(Store& store, const Arrival& arrival, const SignedReplay& replay,
                                const Verification& found, const Level& level,
                                std::string& new_file) {
  Database& database = database_of(store);
  // Another connection may have changed the answer while the match was played.
  if (std::optional<Ingested> settled = settle_by_records(database, arrival, replay)) {
    return *settled;
  }
  const Result<std::string> name = arrival.kind == Arrival::Kind::upload
                                       ? keep_upload(store, replay, level)
                                       : Result<std::string>{arrival.file_name};
  if (!name) return name.error();
  if (arrival.kind == Arrival::Kind::upload) new_file = *name;

  const MatchId& match = replay.header.id;
  const bool is_new = !database.value<int>("SELECT 1 FROM matches WHERE id = ?", match);
  const bool records = is_new || arrival.kind == Arrival::Kind::rebuilt_file;
  if (records) record_match(database, found, level, receipt_time_in(*name));
  database.run("UPDATE replays SET file = NULL WHERE file = ?", *name);
  database.run("REPLACE INTO replays (match_id, witness, file) VALUES (?, ?, ?)", match,
               replay.witness, *name);
  refresh_entries(database, RunsOf::match, match.hex());
  const bool publishes =
      is_new && arrival.publish == Publish::yes && !replay.header.ranking.is_private;
  return Ingested{.intake = records ? Intake::recorded : Intake::duplicate,
                  .match = match,
                  .queue_was_full = publishes && !enqueue_publication(database, match)};
}

Result<std::shared_ptr<const BakedLevel>> bake_bundled_level(ByteView file) {
  const Result<Replay> replay = read_replay(file);
  if (!replay) return replay.error();
  const Result<LoadedLevel> loaded = bundled_level(*replay, kMaxLevelFileBytes);
  if (!loaded) return loaded.error();
  return std::make_shared<const BakedLevel>(loaded->level);
}

ReplayIntake::Conclusion concluded(Result<Ingested> answer) {
  return [answer = std::move(answer)] { return answer; };
}

// The slow part of taking a replay, which writes nothing.
struct ReplayCheck {
  ShouldStop should_stop;
  Verification found;
  std::optional<CopySearch> copies;

  void run(const SignedReplay& claim, const std::shared_ptr<const BakedLevel>& baked,
           Database* database) {
    found = verify_replay(claim.parts.replay, [&](const LevelId& /*id*/) { return Result{baked}; },
                          std::array{claim.witness}, {.should_stop = should_stop});
    if (found.verdict != Verdict::witnessed) return;
    copies.emplace(found);
    const auto look = [&]() -> Status {
      copies->look_through(*database);
      return Ok{};
    };
    // What fails here is done again, and reported, when the match is recorded.
    if (database != nullptr && !database->read(look)) copies.emplace(found);
  }
};

Result<Ingested> record_checked(Store& store, const Arrival& arrival, const SignedReplay& claim,
                                ReplayCheck& check, const Level& level) {
  Verification& found = check.found;
  if (found.verdict == Verdict::unsupported) return Error{found.reason, ErrorKind::unsupported};
  if (found.verdict != Verdict::witnessed) {
    return Ingested{Intake::invalid,
                    fmt::format("{}: {}", verdict_name(found.verdict), found.reason),
                    claim.header.id};
  }
  std::string new_file;
  Result<Ingested> recorded = database_of(store).write([&] {
    check.copies->look_through(database_of(store));
    for (const ReviewFlag& flag : check.copies->flags()) found.add_flag(flag);
    return commit_arrival(store, arrival, claim, found, level, new_file);
  });
  // Its sender tries again, and each try would leave a file under another name.
  if (std::error_code ignored; !recorded && !new_file.empty())
    std::filesystem::remove(store.replays_dir() / new_file, ignored);
  return recorded;
}

}  // namespace

ReplayIntake::Conclusion ReplayIntake::begin(const Arrival& arrival, std::launch launch) {
  const Result<std::optional<SignedReplay>> read = read_signed_replay(arrival.bytes);
  if (!read) return concluded(refusal_of(read.error()));
  if (!*read) return concluded(Ingested{Intake::untrusted, "nobody signed it"});
  const SignedReplay& claim = **read;
  const auto settled = database_of(store_).read([&]() -> Result<std::optional<Ingested>> {
    return settle_by_records(database_of(store_), arrival, claim);
  });
  if (!settled) return concluded(settled.error());
  if (*settled) return concluded(**settled);
  return begin_verifying(arrival, claim, launch);
}

ReplayIntake::Conclusion ReplayIntake::begin_verifying(const Arrival& arrival,
                                                       const SignedReplay& claim,
                                                       std::launch launch) {
  Result<std::shared_ptr<const BakedLevel>> baked = archived_level(claim.header.level);
  if (!baked && !claim.parts.packed_level.empty()) baked = bake_bundled_level(arrival.bytes);
  if (!baked) return concluded(refusal_of(baked.error()));

  const auto check = std::make_shared<ReplayCheck>(ReplayCheck{should_stop_});
  const std::shared_future<void> checked =
      std::async(launch, [&store = store_, claim, baked = *baked, check, launch] {
        if (launch == std::launch::deferred) return check->run(claim, baked, &database_of(store));
        // A connection serves one thread.
        Result<Database> own = Database::open_read_only(store.data_dir() / kDatabaseFile);
        check->run(claim, baked, own ? &*own : nullptr);
      });
  return [&store = store_, arrival, claim, baked = *baked, check, checked] {
    checked.get();
    return record_checked(store, arrival, claim, *check, baked->level());
  };
}

Result<std::shared_ptr<const BakedLevel>> ReplayIntake::archived_level(const LevelId& id) {
  if (const auto known = baked_.find(id); known != baked_.end()) return known->second;
  const Result<LoadedLevel> loaded =
      find_level(id, {.folders = {store_.data_dir() / kLevelArchive}});
  if (!loaded) {  // Its own message names paths, and this one may go to another server.
    if (loaded.error().kind == ErrorKind::unsupported) {
      return Error{fmt::format("level {} is of a newer version", id.hex()), ErrorKind::unsupported};
    }
    return Error{fmt::format("level {} is {} the archive", id.hex(),
                             is_archived(store_, id) ? "unreadable in" : "not in")};
  }
  if (baked_.size() == kMaxBakedLevels) baked_.clear();
  return baked_[id] = std::make_shared<const BakedLevel>(loaded->level);
}

}  // namespace tutti
