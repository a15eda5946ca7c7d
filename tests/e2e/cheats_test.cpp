#include <thread>

#include <fmt/format.h>

#include "server/records/ingest.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/review/copy_finder.hpp"
#include "shared/sim/motion.hpp"
#include "shared/system/files.hpp"
#include "tests/e2e/altered_client.hpp"
#include "tests/e2e/bot_results.hpp"
#include "tests/support/netsim/sim_world.hpp"

// Each cheat of docs/anti-cheat.md, tried against a real server on loopback.
namespace tutti {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// The whole view hurts for 30 ticks from ticks 59 and 254: longer than any dash protects.
std::string wall_level(int ticks, std::string_view collider = "square") {
  return fmt::format(R"({{"tutti": 1, "length": {0}, "objects": [
    {{"start": 60, "duration": 30, "collider": "{1}", "size": [99, 99]}},
    {{"start": 255, "duration": 30, "collider": "{1}", "size": [99, 99]}}]}})",
                     ticks, collider);
}

LoadedLevel level_without_wall(int ticks) {
  Diagnostics found;
  return *parse_level(wall_level(ticks, "none"), found);
}

class Cheat : public testing::Test {
 protected:
  static JoinRoom room(const std::string& name = "main", Seed seed = {}) {
    return {.room = name, .settings = {{"wall"}, {.seed = seed}}};
  }

  void open(int ticks) {
    server.emplace(std::vector{std::pair{std::string{"wall"}, wall_level(ticks)}});
    party.emplace(*server);
  }

  [[nodiscard]] std::filesystem::path replay_of(const AlteredClient& client) const {
    for (const auto& entry : std::filesystem::directory_iterator{server->replays()}) {
      const Replay replay = *read_replay(*read_file(entry.path(), kMaxReplayBytes));
      if (replay.header.id == client.end()->match) return entry.path();
    }
    throw std::runtime_error("the match has no replay");
  }

  [[nodiscard]] json inspected(const std::filesystem::path& file) const {
    return json::parse(
        run_program("tuttictl", {"inspect", file, "--trust", server->key(), "--json"}).out);
  }

  [[nodiscard]] std::vector<std::string> flags_on(const AlteredClient& client) const {
    const json report = inspected(replay_of(client));
    std::vector<std::string> kinds;
    for (const json& flag : report["flags"]) {
      if (flag["slot"] == client.slot()) kinds.push_back(flag["kind"]);
    }
    return kinds;
  }

  // Waits for the server to rank the match.
  [[nodiscard]] Placing placing_of(const AlteredClient& client) const {
    Store store = *Store::open(server->data());
    for (int attempt = 0; attempt < 6000; ++attempt) {
      const std::vector<Placing> placings = *placings_of(store, client.end()->match);
      if (!placings.empty()) return placings.at(client.slot());
      std::this_thread::sleep_for(std::chrono::milliseconds{20});
    }
    throw std::runtime_error("the match was never ranked");
  }

  static const Standing& standing_of(const AlteredClient& client) {
    return client.end()->result.standings.at(client.slot());
  }

  std::optional<RunningServer> server;
  std::optional<AlteredParty> party;
};

// The longest way that the avatar went in one tick.
float longest_step(const AlteredClient& client) {
  const LiveMatch& match = *client.session.match();
  Playback playback{match.header(), match.level().baked};
  LogDecoder decoder;
  float longest = 0;
  for (ByteView log = match.log(); !playback.match().finished && *decoder.feed(log, playback);) {
    const Vec2 before = playback.match().avatars[client.slot()].position;
    playback.step();
    longest = std::max(longest, length(playback.match().avatars[client.slot()].position - before));
  }
  return longest;
}

Tick disconnection_of(const AlteredClient& client) {
  LogDecoder decoder;
  ByteView log = client.session.match()->log();
  while (const std::optional<LogRecord> record = *decoder.decode(log)) {
    const auto* roster = std::get_if<RosterRecord>(&*record);
    if (roster != nullptr && roster->event.change == RosterChange::disconnect &&
        roster->event.slot.index == client.slot()) {
      return roster->tick;
    }
  }
  return kMaxMatchTicks;
}

TEST_F(Cheat, TeleportingExtraSpeedAndIgnoringHitsCannotBeSaid) {
  open(100);
  AlteredClient& teleporter = party->add("teleporter", room());
  teleporter.tamper = [random = Random{1}](InputPacket& packet) mutable {
    for (Input& input : packet.inputs)
      input = Input::from_bits(static_cast<std::uint32_t>(random.bits()));
  };
  // It sends the whole level's inputs at once, the axes beyond their range.
  AlteredClient& speeder = party->add("speeder", room());
  speeder.tamper = [](InputPacket& packet) {
    packet.inputs.assign(kMaxInputsPerPacket, Input::from_bits(0x7ffe'fffc));
  };
  // It plays a copy of the level in which nothing hurts, under the real one's id.
  AlteredClient& ghost = party->add("ghost", room());
  Diagnostics found;
  LoadedLevel harmless = level_without_wall(100);
  harmless.id = parse_level(wall_level(100), found)->id;
  ghost.levels.add(make_ready(harmless));
  party->play_out();

  EXPECT_NEAR(longest_step(teleporter), kDashPerTick, 1e-4);
  EXPECT_LE(longest_step(speeder), kDashPerTick + 1e-4);
  EXPECT_EQ(ghost.session.match()->confirmed().match().avatars[ghost.slot()].hits, 0);
  const json report = inspected(replay_of(ghost));
  EXPECT_EQ(report["verdict"], "witnessed");
  EXPECT_EQ(report["ticks"], 100);
  for (const json& player : report["players"]) EXPECT_EQ(player["hits"], 1) << player["name"];
}

TEST_F(Cheat, SlowMotionRewritingThePastAndALagSwitchGainNothingAndBanNobody) {
  open(305);
  const Input dash = Input::moving({1, 0}, true);
  AlteredClient& slow = party->add("slow", room());
  slow.tamper = [&](InputPacket& packet) {
    const auto half_time = slow.session.match()->match_time().value_or(Duration{}) / 2;
    packet.first_tick = std::max(tick_at(half_time), Tick{});
    packet.inputs = {Input::moving({0, 1})};
  };
  // Having seen the wall, it says that it had been dashing all along.
  AlteredClient& rewriter = party->add("rewriter", room());
  rewriter.tamper = [&](InputPacket& packet) {
    const Tick sealed = rewriter.session.match()->confirmed().sealed();
    if (sealed < Tick{90} || packet.stamp.count() % 2 == 0) return;
    packet.first_tick = Tick{};
    packet.inputs.assign(90, dash);
  };
  // It stands still up to tick 89, and takes that back as soon as the log shows it accepted.
  AlteredClient& regretter = party->add("regretter", room());
  regretter.tamper = [&](InputPacket& packet) {
    const TickEntries* last = regretter.session.match()->confirmed().upcoming({89});
    const auto is_own = [&](const InputChange& each) {
      return each.slot.index == regretter.slot();
    };
    const bool is_accepted = last != nullptr && std::ranges::any_of(last->changes, is_own);
    packet.first_tick = Tick{is_accepted ? 2 : 0};
    packet.inputs.assign(88, is_accepted ? dash : Input{});
    packet.inputs.insert(packet.inputs.end(), {Input{}, Input::moving({0, 1})});
  };
  // It is silent through both walls, for long enough to count as disconnected, and afterwards sends
  // the inputs that it held back.
  AlteredClient& switcher = party->add("switcher", room());
  switcher.tamper = [&](InputPacket& packet) {
    const LiveMatch& match = *switcher.session.match();
    switcher.is_unplugged =
        match.match_time() > Duration{} && match.confirmed().sealed() < Tick{285};
    packet.first_tick = Tick{195};
    packet.inputs.assign(match.confirmed().sealed() < Tick{285} ? 0 : 90, dash);
  };
  party->play_out();

  for (const AlteredClient* cheat : {&slow, &rewriter, &regretter, &switcher}) {
    EXPECT_EQ(standing_of(*cheat).hits, 2);
    EXPECT_EQ(standing_of(*cheat).dashes, 0);
  }
  EXPECT_LT(disconnection_of(switcher), Tick{254});
  for (const AlteredClient* absent : {&slow, &switcher}) {
    EXPECT_THAT(flags_on(*absent), ElementsAre("filled-ticks"));
    EXPECT_EQ(placing_of(*absent).status, RunStatus::too_many_filled_ticks);
    EXPECT_EQ(placing_of(*absent).rank, 0);
    EXPECT_NE(absent->session.self(), nullptr);
  }
  EXPECT_EQ(run_program("tuttictl", {"bans", "--data", server->data()}).out, "no decisions\n");
}

TEST_F(Cheat, NoSeedIsKnownBeforeTheCountdownAndAChosenOneHasItsOwnBoard) {
  open(20);
  AlteredClient& first = party->add("first", room("a"));
  AlteredClient& second = party->add("second", room("b"));
  AlteredClient& shopper = party->add("shopper", room("c", Seed{7}));
  party->gather();
  EXPECT_EQ(first.session.room()->settings.options.seed, Seed{});
  party->play_out();

  const json drawn = inspected(replay_of(first))["header"];
  EXPECT_EQ(drawn["seed_source"], "drawn");
  EXPECT_NE(drawn["seed"], inspected(replay_of(second))["header"]["seed"]);
  EXPECT_EQ(inspected(replay_of(shopper))["header"]["seed_source"], "chosen");
  EXPECT_EQ(placing_of(first).board.id, placing_of(second).board.id);
  EXPECT_NE(placing_of(shopper).board.id, placing_of(first).board.id);
  EXPECT_EQ(placing_of(shopper).board.terms.options.seed, Seed{7});
}

// Two matches that the server has signed, and files made from them.
class FileCheat : public Cheat {
 protected:
  void SetUp() override {
    open(20);
    victim = &party->add("victim", room("a"));
    thief = &party->add("thief", room("b"));
    party->play_out();
    genuine = *read_file(replay_of(*victim), kMaxReplayBytes);
  }

  // With sound checksums, and signed anew if there is a `signer`.
  static Bytes assembled(std::vector<Chunk> chunks, const KeyPair* signer = nullptr) {
    ChunkWriter writer;
    if (signer != nullptr) chunks.pop_back();
    for (const Chunk& chunk : chunks) writer.add(chunk.kind, chunk.payload);
    if (signer != nullptr) writer.close(signer);
    return writer.take_bytes();
  }

  [[nodiscard]] Bytes with_header(const std::function<void(MatchHeader&)>& edit,
                                  const KeyPair* signer = nullptr) const {
    MatchHeader header = read_replay(genuine)->header;
    edit(header);
    const Bytes encoded = encode_header(header);
    std::vector<Chunk> chunks = *split_chunks(genuine);
    chunks.front().payload = encoded;
    return assembled(chunks, signer);
  }

  std::string verdict_of(ByteView file, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"verify", desk.write("replay", text_of(file)), "--json", "--trust",
                                 server->key()});
    return json::parse(run_program("tuttictl", flags).out)["verdict"];
  }

  // What a moderator is told, and what the server's boards do with the file.
  std::pair<std::string, Intake> fate_of(ByteView file) {
    Store store = *Store::open(server->data());
    return {verdict_of(file, {"--data", server->data()}), ingest_published(store, file)->intake};
  }

  ScratchFolder desk;
  AlteredClient* victim = nullptr;
  AlteredClient* thief = nullptr;
  Bytes genuine;
};

TEST_F(FileCheat, AForgedSplicedOrStolenReplayCountsForNothingAndAGenuineOneOnce) {
  using testing::Pair;
  const auto refused = testing::AnyOf(Intake::untrusted, Intake::invalid);
  const auto steal = [&](MatchHeader& header) {
    header.players[0] = {"thief", thief->identity.public_key()};
  };
  const auto renumber = [](MatchHeader& header) { header.id.bytes[0] ^= 1; };
  const Bytes own = *read_file(replay_of(*thief), kMaxReplayBytes);
  std::vector<Chunk> spliced = *split_chunks(genuine);
  spliced.front() = split_chunks(own)->front();
  ASSERT_EQ(placing_of(*victim).status, RunStatus::ranked);

  EXPECT_THAT(fate_of(with_header(steal)), Pair("bad-signature", refused));
  EXPECT_THAT(fate_of(with_header(renumber)), Pair("bad-signature", refused));
  EXPECT_THAT(fate_of(assembled(spliced)), Pair("bad-signature", refused));
  EXPECT_THAT(fate_of(with_header(steal, &thief->identity)), Pair("consistent", Intake::untrusted));
  EXPECT_THAT(fate_of(genuine), Pair("witnessed", Intake::duplicate));
  Store store = *Store::open(server->data());
  EXPECT_EQ(player_history(store, victim->identity.public_key())->size(), 1U);
}

TEST_F(FileCheat, AnEditedLevelIsNotTheOneThatWasSigned) {
  const LoadedLevel edited = level_without_wall(20);
  const std::string edited_file = desk.write("edited.json", wall_level(20, "none"));
  const Bytes bundle = *bundle_replay(genuine, pack_level(*edited.level, {}));
  EXPECT_EQ(verdict_of(genuine, {"--level", edited_file}), "missing-level");
  EXPECT_EQ(verdict_of(bundle, {}), "missing-level");
  EXPECT_EQ(verdict_of(bundle, {"--level", edited_file, "--data", server->data()}), "witnessed");
  const auto rename_level = [&](MatchHeader& header) { header.level = edited.id; };
  EXPECT_EQ(verdict_of(with_header(rename_level), {"--level", edited_file}), "bad-signature");

  server->folder().write("levels/wall.json", wall_level(20, "none"));
  server->start();
  EXPECT_EQ(verdict_of(genuine, {"--data", server->data()}), "witnessed");
}

TEST_F(Cheat, AGameWithOtherRulesIsTurnedAway) {
  open(20);
  party->add("modder", room(), kRulesVersion + 1);
  EXPECT_THAT([&] { party->gather(); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("and rules")));
}

TEST_F(Cheat, AMacroAndACopiedRunPlayedLiveAreWitnessedAndRankedButFlagged) {
  open(180);
  const auto playing = [&](const std::string& name, const std::function<Input(int)>& script) {
    AlteredClient& client = party->add(name, room());
    // A second ahead, so that a loaded machine fills no tick.
    client.tamper = [script](InputPacket& packet) {
      packet.inputs.resize(60);
      for (int i = 0; i < 60; ++i) packet.inputs[i] = script(packet.first_tick.index + i);
    };
    party->gather();
    return &client;
  };
  const auto tune = [](int tick) {
    Random random{static_cast<std::uint64_t>((tick + 30) / 3)};
    return Input::moving({random.between(-1, 1), random.between(-1, 1)});
  };
  const AlteredClient* macro =
      playing("macro", [](int tick) { return Input::moving({tick % 2 == 0 ? 1.0F : -1.0F, 0}); });
  const AlteredClient* author = playing("author", tune);
  const AlteredClient* copier = playing("copier", [&](int tick) { return tune(tick - 7); });
  party->play_out();

  EXPECT_EQ(inspected(replay_of(*macro))["verdict"], "witnessed");
  EXPECT_THAT(flags_on(*macro), ElementsAre("fast-inputs"));
  EXPECT_THAT(flags_on(*author), IsEmpty());
  EXPECT_THAT(flags_on(*copier), ElementsAre("near-copy"));
  EXPECT_EQ(placing_of(*macro).status, RunStatus::ranked);
  Store store = *Store::open(server->data());
  EXPECT_THAT(*flagged_runs(store),
              testing::Contains(testing::Field(&RunRecord::player,
                                               PlayerInfo{"macro", macro->identity.public_key()})));
}

// Minutes of play, so this one runs the real sessions on a simulated network and clock.
TEST(HonestPlayers, OnJitteryLinksWithDriftingClocksAreNeverFlagged) {
  using std::chrono::milliseconds;
  SimWorld world{config_with(sweeping_level(120))};
  world.add_party(4, {.join = join_with({.lives = 0}),
                      .weather = {milliseconds{125}, milliseconds{30}, 0.05F, 0.02F},
                      .clock_drift = 200e-6});
  world.clients[1].set_weather({milliseconds{150}, milliseconds{120}, 0.25F});
  world.clients[2].set_weather({milliseconds{60}, milliseconds{50}, 0.02F, 0, true});
  ASSERT_TRUE(world.run_to(Tick{3000}));
  world.clients[3].set_down(true);
  world.run_for(std::chrono::seconds{2});
  world.clients[3].set_down(false);
  ASSERT_TRUE(world.play_out());

  Verification found = world.verify(world.first_match());
  CopyFinder copies;
  found.flag_copies(copies, "this match");
  EXPECT_EQ(found.verdict, Verdict::witnessed);
  EXPECT_GT(std::ranges::max(found.filled_ticks), 60);
  for (const ReviewFlag& flag : found.flags) ADD_FAILURE() << flag.sentence;
}

}  // namespace
}  // namespace tutti
