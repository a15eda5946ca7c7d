// What ranking a match and asking about the boards cost after a long history, beside a short one.
// An argument of "ranking" stops before the million runs, which take some minutes to make.
#include <fmt/format.h>

#include "server/records/boards/entries.hpp"
#include "server/records/boards/recording.hpp"
#include "server/records/ingest.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/moderation.hpp"
#include "server/records/queries.hpp"
#include "server/records/replay_store.hpp"
#include "shared/bot/bot.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/core/random.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/input_codec.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/review/gesture_reader.hpp"
#include "tests/bench/median.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

constexpr int kSeats = 8;
constexpr int kRegulars = 16;  // They play half of all runs. Everyone else plays about five.
constexpr int kOpenFlags = 100;

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

double milliseconds_of(const std::function<void()>& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - began}
      .count();
}

PlayerInfo player_numbered(int number) {
  return {fmt::format("player {}", number),
          PublicKey{sha256(bytes_of(std::to_string(number))).bytes}};
}

// A server's data folder, on which people play Overture and cannot die.
class History {
 public:
  History() : store_(must(Store::open(folder_.path()))) {
    must(adopt_own_key(store_, signer_.public_key()));
    must(archive_level(folder_.path(), level_.id, pack_level(*level_.level, {})));
  }

  [[nodiscard]] Store& store() { return store_; }

  // Regulars play a real match, and this gives how long ranking it takes.
  double rank_a_match() {
    const MatchHeader header = next_header(true);
    Playback playback{header, baked_};
    ReplayWriter writer{header};
    std::vector<std::unique_ptr<Bot>> bots(kSeats);
    for (auto& bot : bots) bot = make_bot(BotStyle::wander, random_.bits());
    while (!playback.match().finished) {
      for (Slot slot; slot.index < kSeats; ++slot.index) {
        const Input input = bots[slot.index]->decide(playback.match(), playback.timeline(), slot);
        if (input == playback.inputs()[slot.index]) continue;
        must(playback.add(InputChange{playback.match().tick, slot, input}));
      }
      writer.add(playback.step());
    }
    writer.finish(result_of(playback.match(), *level_.level), &signer_);
    StoredReplay file{folder_.path(), header};
    file.append(writer.take_bytes());
    must(file.finish());
    return milliseconds_of([&] {
      if (must(ingest_replay(store_, file.path())).placings.size() != kSeats) {
        throw std::runtime_error("a match was not ranked");
      }
    });
  }

  // Records made-up matches, one in six of which has a flag that a moderator has since cleared.
  void grow_to(int runs, bool with_signatures) {
    Database& database = database_of(store_);
    database.run_script("PRAGMA cache_size = -2000000");
    must(database.write([&]() -> Status {
      while (matches_ * kSeats < runs) record_made_up_match(database, with_signatures);
      database.run(
          "INSERT INTO decisions (topic, action, subject, who, reason, at) "
          "SELECT 'run', 'clear', match_id || ':' || slot, 'bench', 'bench', 0 FROM run_facts "
          "WHERE id IN (SELECT run FROM flags ORDER BY run DESC LIMIT -1 OFFSET ?) AND ruling IS "
          "NULL",
          kOpenFlags);
      refresh_entries(database, RunsOf::board,
                      *database.value<std::string>("SELECT id FROM boards"));
      return Ok{};
    }));
    database.run_script(
        "PRAGMA wal_checkpoint(TRUNCATE); PRAGMA cache_size = -2000; PRAGMA shrink_memory");
  }

 private:
  MatchHeader next_header(bool of_regulars) {
    const Digest digest = sha256(bytes_of(std::to_string(++matches_)));
    MatchHeader header{.id = *MatchId::from_bytes(ByteView{digest.bytes}.first(sizeof(MatchId))),
                       .level = level_.id,
                       .options = {.lives = 0, .seed = {1}},
                       .started_at = 1'700'000'000 + 600L * matches_};
    const int first =
        of_regulars ? random_.whole(0, kRegulars - kSeats) : kRegulars + matches_ / 10 * kSeats;
    for (int seat = 0; seat < kSeats; ++seat)
      header.players.push_back(player_numbered(first + seat));
    return header;
  }

  // As a `wander` bot's over the whole level.
  InputSignature made_up_signature() {
    GestureReader reader;
    for (Tick tick; tick.index < 98 * kTicksPerSecond;
         tick = tick + TickCount{random_.whole(4, 16)}) {
      reader.move(tick, key_input(random_.whole(0, 8)));
    }
    return reader.signature();
  }

  void record_made_up_match(Database& database, bool with_signatures) {
    Verification found{.header = next_header(matches_ % 2 == 0), .result = MatchResult{}};
    found.players = found.header->players;
    found.filled_ticks.resize(kSeats);
    found.figures.resize(kSeats);
    for (int seat = 0; seat < kSeats; ++seat) {
      found.result->standings.push_back(
          {.rank = 1, .hits = random_.whole(0, 40), .dashes = random_.whole(0, 60), .progress = 1});
      found.signatures.push_back(with_signatures ? made_up_signature() : InputSignature{});
    }
    if (matches_ % 6 == 0) found.flags.emplace_back();
    record_match(database, found, Level{}, std::nullopt);
    database.run("INSERT INTO replays (match_id, witness, file) VALUES (?1, ?2, ?1)",
                 found.header->id, signer_.public_key());
  }

  ScratchFolder folder_;
  Store store_;
  KeyPair signer_{SecretKey{{1}}};
  LoadedLevel level_ = *builtin_level("overture");
  std::shared_ptr<const BakedLevel> baked_ = std::make_shared<BakedLevel>(level_.level);
  Random random_{1};
  int matches_ = 0;
};

// The two take turns, so that both meet the same load on the computer.
void compare(std::string_view name, const std::function<double()>& first,
             const std::function<double()>& second) {
  constexpr int kTurns = 21;
  std::array<std::vector<double>, 2> times;
  for (int turn = 0; turn < kTurns; ++turn) {
    times[0].push_back(first());
    times[1].push_back(second());
  }
  fmt::print("  {:<34} {:7.3f} ms, then {:7.3f} ms: {:.2f} times\n", name, median_of(times[0]),
             median_of(times[1]), median_of(times[1]) / median_of(times[0]));
}

void compare_queries(Store& small, Store& large) {
  const BoardId board = must(list_boards(small)).at(0).id;
  const PublicKey regular = player_numbered(kSeats).key;
  const auto ask = [&](std::string_view name, const std::function<void(Store&)>& query) {
    compare(
        name, [&] { return milliseconds_of([&] { query(small); }); },
        [&] { return milliseconds_of([&] { query(large); }); });
  };
  Random random{1};
  ask("the list of boards", [&](Store& store) { must(list_boards(store)); });
  ask("a board's first page", [&](Store& store) { must(board_page(store, board)); });
  ask("a player's rank", [&](Store& store) {
    must(best_run(store, board, player_numbered(random.whole(100, 9000)).key)).value();
  });
  ask("the latest matches", [&](Store& store) { must(recent_matches(store)); });
  ask("a regular's history", [&](Store& store) {
    must(player_history(store, must(resolve_player(store, regular.hex().substr(0, 16)))));
  });
  ask("the open flags", [&](Store& store) { std::ignore = must(flagged_runs(store)).at(0); });
}

void measure_ranking(bool with_queries) {
  History fresh;
  History aged;
  aged.grow_to(100'000, true);
  fmt::print("On a new server, and then after 100,000 runs:\n");
  compare(
      "ranking a match of 8 regulars", [&] { return fresh.rank_a_match(); },
      [&] { return aged.rank_a_match(); });
  if (!with_queries) return;

  History small;
  History large;
  small.grow_to(100'000, false);
  large.grow_to(1'000'000, false);
  fmt::print("After 100,000 runs, and then after a million:\n");
  compare_queries(small.store(), large.store());
}

}  // namespace
}  // namespace tutti

int main(int count, char** words) try {
  tutti::measure_ranking(count < 2 || std::string_view{words[1]} != "ranking");
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
