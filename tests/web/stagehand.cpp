// Stands in for people in the web page's tests, since a declared bot is never flagged and never
// chats.
//   stagehand record DATA LEVEL    records a macro's run by the key 2, and a copy of it by the key
//   3 stagehand newer FILE           writes the opening of a replay in a later format stagehand act
//   PORT KEY NAME    joins the room "main" with that key, which is a small number
// An actor obeys lines of standard input ("say TEXT", "ready", "report TEXT"), and prints what it
// is told.

#include <future>
#include <iostream>

#include <fmt/format.h>

#include "protocol/link/online_client.hpp"
#include "server/records/ingest.hpp"
#include "server/records/level_archive.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/detail/chunks.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"
#include "shared/system/key_file.hpp"

namespace tutti {
namespace {

void must(const Status& done) {
  if (!done) throw std::runtime_error(done.error().message);
}

KeyPair numbered_key(int number) { return KeyPair{SecretKey{{static_cast<std::uint8_t>(number)}}}; }

// Irregular, so that a copy of it can be told, and far too fast from tick 240 to 360.
Input macro_input(int tick) {
  if (tick >= 240 && tick < 360) return Input::moving({tick % 2 == 0 ? 1.0F : -1.0F, 0});
  const std::uint64_t draw = hash_bytes(bytes_of(std::to_string(tick / 7))).value;
  return Input::moving({static_cast<float>(draw % 3) - 1, static_cast<float>(draw / 3 % 3) - 1});
}

void record_run(Store& store, const LoadedLevel& level, const PlayerInfo& player) {
  MatchHeader header{.level = level.id,
                     .level_title = level.title,
                     .options = {.lives = 0, .seed = {1}},
                     .started_at = unix_now(),
                     .players = {player}};
  fill_with_entropy(header.id.bytes);
  Playback playback{header, std::make_shared<const BakedLevel>(level.level)};
  ReplayWriter writer{header};
  for (Input held; !playback.match().finished; writer.add(playback.step())) {
    const Tick tick = playback.match().tick;
    const Input input = macro_input(tick.index);
    if (std::exchange(held, input) != input) must(playback.add(InputChange{tick, {0}, input}));
  }
  const KeyPair witness = *load_or_create_key(store.data_dir() / kIdentityKeyFile);
  writer.finish(result_of(playback.match(), *level.level), &witness);
  const auto file = store.replays_dir() / (header.id.hex() + ".tuttireplay");
  must(write_file(file, writer.take_bytes()));
  fmt::print("{}\n", ingest_replay(store, file)->match.hex());
}

void record(const std::string& data_dir, const std::string& level_file) {
  Store store = *Store::open(data_dir);
  const LoadedLevel level = *open_level_argument(level_file);
  must(archive_level(data_dir, level.id, pack_level(*level.level, {})));
  record_run(store, level, {"Macro <i>", numbered_key(2).public_key()});
  record_run(store, level, {"Copycat", numbered_key(3).public_key()});
}

void obey(ClientSession& session, const std::string& line) {
  if (line == "ready") session.request(Request::ready);
  if (line.starts_with("say ")) session.say(line.substr(4));
  if (!line.starts_with("report ")) return;
  const ReportPlayer now = session.draft_report();
  for (const MemberState& member : session.room()->members) {
    if (&member != session.self())
      session.report({member.fingerprint, ReportCause::abuse, line.substr(7), now.match, now.tick});
  }
}

void print_news(ClientSession& session, std::size_t& lines_printed) {
  for (; lines_printed < session.chat().size(); ++lines_printed)
    fmt::print("chat {}\n", session.chat()[lines_printed].text);
  for (const RunStruck& strike : session.take_strikes()) fmt::print("struck {}\n", strike.reason);
  if (const auto refusal = session.take_refusal()) fmt::print("refused {}\n", refusal->reason);
  if (session.failure()) fmt::print("failed {}\n", session.failure()->message);
  std::fflush(stdout);
}

void act(int port, int key, const std::string& name) {
  EventLoop loop;
  LevelCache levels;
  OnlineClient client{loop,
                      {{"127.0.0.1", static_cast<std::uint16_t>(port)},
                       numbered_key(key),
                       {{.name = name}, Simulation::for_a_bot}},
                      levels};
  ClientSession& session = client.session();
  session.join({.room = "main", .settings = {.options = {.lives = 0}}});

  const auto read_line = [] {
    std::string line;
    std::getline(std::cin, line);
    return line;
  };
  std::future<std::string> next = std::async(std::launch::async, read_line);
  for (std::size_t lines_printed = 0; !session.failure();) {
    loop.run_for(std::chrono::milliseconds{10});
    client.update();
    print_news(session, lines_printed);
    if (!session.room() || next.wait_for(Duration{}) != std::future_status::ready) continue;
    const std::string line = next.get();
    if (line.empty()) return;
    obey(session, line);
    next = std::async(std::launch::async, read_line);
  }
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) try {
  const std::vector<std::string> words{argv + 1, argv + argc};
  if (words.at(0) == "record") {
    tutti::record(words.at(1), words.at(2));
  } else if (words.at(0) == "newer") {
    tutti::must(tutti::write_file(words.at(1), tutti::ChunkWriter{99}.take_bytes()));
  } else {
    tutti::act(std::stoi(words.at(1)), std::stoi(words.at(2)), words.at(3));
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
