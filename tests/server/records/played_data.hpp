#pragma once

#include <gmock/gmock.h>

#include "server/records/ingest.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/moderation.hpp"
#include "server/records/replay_store.hpp"
#include "shared/core/random.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"
#include "tests/support/paths.hpp"

namespace tutti {

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

inline KeyPair numbered_key(int number) {
  return KeyPair{SecretKey{{static_cast<std::uint8_t>(number)}}};
}

// The letter is the player's name, and decides their key.
inline PublicKey key_of(char letter) { return numbered_key(letter).public_key(); }

inline LoadedLevel level_of_text(std::string_view text) {
  Diagnostics found;
  return must(parse_level(text, found));
}

// Ten seconds, with a wall on the right.
inline const LoadedLevel& wall_level() {
  static const LoadedLevel level = level_of_text(R"({"tutti": 1, "length": 600, "objects": [
      {"collider": "square", "size": [1, 40], "position": [6, 0]}]})");
  return level;
}

// What one player does. The first three exclude each other.
struct Part {
  char who = 'A';
  int dashes = 0;
  bool hits_wall = false;
  int fidget = 0;  // If not 0, the seed of keys that change all through the match.
  int filled_ticks = 0;
  int leaves_at = 0;
  bool joins_late = false;
  bool bot = false;
  std::string name{who};
};

struct Plan {
  std::vector<Part> parts{{}};
  MatchOptions options{.seed = {1}};
  SeedSource seed_source = SeedSource::drawn;
  int ends_at = 0;
  int signer = 1;  // 0 is nobody.
  int id = 0;      // 0 takes the next one.
  RankingTerms ranking;
  LoadedLevel level = wall_level();
  std::string title = "Wall";
};

inline std::vector<LogRecord> records_of(const Part& part, Slot slot) {
  std::vector<LogRecord> records;
  const auto hold = [&](int from, int ticks, Input input, bool filled = false) {
    records.emplace_back(InputChange{{from}, slot, input, filled});
    records.emplace_back(InputChange{{from + ticks}, slot, {}});
  };
  if (part.joins_late) {
    records.emplace_back(
        RosterRecord{{20}, {RosterChange::join, slot}, {part.name, key_of(part.who), part.bot}});
  }
  for (int i = 0; i < part.dashes; ++i) hold(30 + 20 * i, 1, Input::moving({-1, 0}, true));
  if (part.hits_wall) hold(30, 28, Input::moving({1, 0}));
  Random random{static_cast<std::uint64_t>(part.fidget)};
  for (int tick = 30; part.fidget != 0 && tick < 560; tick += random.whole(10, 20)) {
    hold(tick, random.whole(3, 9), Input::moving({0, random.chance(0.5F) ? 1.0F : -1.0F}));
  }
  if (part.filled_ticks > 0) hold(300, part.filled_ticks, {}, true);
  if (part.leaves_at > 0) {
    records.emplace_back(RosterRecord{{part.leaves_at}, {RosterChange::leave, slot}});
  }
  return records;
}

struct Played {
  MatchHeader header;
  Bytes bytes;
  std::filesystem::path file;  // Once it is saved.
  Bytes packed_level;

  [[nodiscard]] RunId run(std::uint16_t slot = 0) const { return {header.id, {slot}}; }
};

// `forge` may change the result before it is signed.
inline Played play_plan(const Plan& plan, void (*forge)(MatchResult&) = nullptr) {
  const Digest digest = sha256(bytes_of(std::to_string(plan.id)));
  MatchHeader header{.id = *MatchId::from_bytes(ByteView{digest.bytes}.first(sizeof(MatchId))),
                     .level = plan.level.id,
                     .level_title = plan.title,
                     .options = plan.options,
                     .seed_source = plan.seed_source,
                     .started_at = 1'700'000'000 + plan.id,
                     .ranking = plan.ranking};
  for (const Part& part : plan.parts) {
    if (!part.joins_late) header.players.push_back({part.name, key_of(part.who), part.bot});
  }
  Playback playback{header, std::make_shared<const BakedLevel>(plan.level.level)};
  std::vector<LogRecord> records;
  for (std::size_t index = 0; index < plan.parts.size(); ++index) {
    const Slot slot{static_cast<std::uint16_t>(index)};
    std::ranges::copy(records_of(plan.parts[index], slot), std::back_inserter(records));
  }
  // A log takes roster events in the order of their ticks, and a join before that player's inputs.
  std::ranges::stable_sort(records, {}, [](const LogRecord& record) {
    const auto* roster = std::get_if<RosterRecord>(&record);
    return roster != nullptr ? roster->tick : kMaxMatchTicks;
  });
  for (const LogRecord& record : records) must(playback.add(record));
  if (plan.ends_at > 0) must(playback.add(RosterRecord{{plan.ends_at}, {RosterChange::end}}));
  ReplayWriter writer{header};
  while (!playback.match().finished) writer.add(playback.step());
  MatchResult result = result_of(playback.match(), *plan.level.level);
  if (forge != nullptr) forge(result);
  const KeyPair signer = numbered_key(plan.signer);
  writer.finish(result, plan.signer == 0 ? nullptr : &signer);
  return {header, writer.take_bytes(), {}, pack_level(*plan.level.level, {})};
}

// A server's data folder, whose own key is number 1, and matches that are played to order.
class PlayedData {
 public:
  PlayedData() : PlayedData(std::filesystem::path{}) {}
  explicit PlayedData(const std::filesystem::path& place)
      : dir_(place.empty() ? scratch_.path() / "data" : place) {
    reopen();
    must(adopt_own_key(store(), numbered_key(1).public_key()));
  }

  [[nodiscard]] const std::filesystem::path& dir() const { return dir_; }
  [[nodiscard]] Store& store() { return *store_; }

  void reopen() {
    store_.reset();
    store_ = must(Store::open(dir_));
  }
  void lose_database() {
    store_.reset();
    std::filesystem::remove(dir_ / kDatabaseFile);
  }

  // Runs `check` on the records as they are, after a rebuild, and after one from the files alone.
  void through_rebuilds(const std::function<void()>& check) {
    for (const std::string_view stage : {"as recorded", "rebuilt", "rebuilt from nothing"}) {
      SCOPED_TRACE(stage);
      if (stage == "rebuilt from nothing") lose_database();
      reopen();
      if (stage != "as recorded") must(rebuild(store()));
      check();
    }
  }

  // Leaves the files as a server does, without telling the database.
  Played save(Plan plan) {
    if (plan.id == 0) plan.id = ++matches_;
    return save_played(play_plan(plan));
  }
  Played save_played(Played played) {
    must(archive_level(dir_, played.header.level, played.packed_level));
    StoredReplay replay{dir_, played.header};
    replay.append(played.bytes);
    must(replay.finish());
    played.file = replay.path();
    return played;
  }
  Played record(const Plan& plan, Publish publish = Publish::no) {
    Played played = save(plan);
    const Ingested ingested = must(ingest_replay(store(), played.file, publish));
    EXPECT_EQ(ingested.intake, Intake::recorded) << ingested.reason;
    return played;
  }
  Played record_solo(const Part& part) { return record({{part}}); }

  [[nodiscard]] RunRecord run(const RunId& id) {
    return must(runs_of_match(store(), id.match, Audience::moderators)).at(id.slot.index);
  }
  // Every board, as "survival, 3 lives: A0 B2", where the numbers are dashes.
  [[nodiscard]] std::vector<std::string> boards() {
    std::vector<std::string> lines;
    for (const Board& board : must(list_boards(store()))) {
      const BoardPage page = must(board_page(store(), board.id)).value();
      EXPECT_EQ(std::ssize(page.runs), board.size);
      lines.push_back(board.terms.text() + ":");
      for (const RunRecord& run : page.runs) {
        lines.back() += " " + run.player.name + std::to_string(run.dashes);
      }
    }
    return lines;
  }
  // The runs of the only board.
  [[nodiscard]] std::string board() {
    const std::vector<std::string> all = boards();
    EXPECT_LE(all.size(), 1U);
    return all.empty() ? "" : all.front().substr(all.front().find(':') + 2);
  }

 private:
  ScratchFolder scratch_;
  std::filesystem::path dir_;
  std::optional<Store> store_;
  int matches_ = 0;
};

inline Author moderator(std::string reason = "a reason") { return {"mod", std::move(reason)}; }

}  // namespace tutti
