#include <gmock/gmock.h>

#include "shared/bot/bot.hpp"
#include "shared/core/random.hpp"
#include "shared/replay/log_codec.hpp"
#include "shared/replay/match_result.hpp"
#include "shared/replay/playback.hpp"
#include "tests/shared/replay/other_versions.hpp"
#include "tests/shared/sim/small_match.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

MatchHeader duo_header(Mode mode = Mode::coop) {
  return {.id = {{7}},
          .level = {{9}},
          .level_title = "שלום 合奏",
          .options = {mode, 5, 150, {42}},
          .seed_source = SeedSource::chosen,
          .started_at = 1'800'000'000,
          .players = {{"Ada", {{1}}}, {"🎻", {{2}}, true}}};
}

Playback duo_playback(Mode mode = Mode::coop) {
  return {duo_header(mode), bake_fields(R"("length": 180)")};
}

// Why the last record is refused; those before it must be accepted.
std::string refusal_of(const std::vector<LogRecord>& records, Mode mode = Mode::coop) {
  Playback playback = duo_playback(mode);
  for (const LogRecord& record : std::span{records}.first(records.size() - 1))
    EXPECT_TRUE(playback.add(record));
  const Status last = playback.add(records.back());
  return last ? "" : last.error().message;
}

TEST(Header, ComesBackAsItWasFromAnyAlignment) {
  Bytes shifted{0};
  append(shifted, encode_header(duo_header()));
  EXPECT_EQ(*decode_header(ByteView{shifted}.subspan(1)), duo_header());
}

TEST(Header, WhatIsOutOfRangeIsRefusedByName) {
  const auto refusal = [](auto change) {
    MatchHeader header = duo_header();
    change(header);
    const Result<MatchHeader> decoded = decode_header(encode_header(header));
    return decoded ? "" : decoded.error().message;
  };
  EXPECT_THAT(refusal([](MatchHeader& h) { h.options.mode = Mode{9}; }), HasSubstr("mode"));
  EXPECT_THAT(refusal([](MatchHeader& h) { h.options.speed = 0; }), HasSubstr("speed"));
  EXPECT_THAT(refusal([](MatchHeader& h) { h.options.seed = {}; }), HasSubstr("seed"));
  EXPECT_THAT(refusal([](MatchHeader& h) { h.seed_source = SeedSource{3}; }), HasSubstr("source"));
  EXPECT_THAT(refusal([](MatchHeader& h) { h.players.clear(); }), HasSubstr("players"));
  EXPECT_THAT(refusal([](MatchHeader& h) { h.players.resize(kMaxPlayers + 1); }),
              HasSubstr("1025"));
  EXPECT_EQ(
      refusal([](MatchHeader& h) { h.players.assign(kMaxPlayers, {std::string(99, '\xff')}); }),
      "");
}

TEST(Header, StatesTheLowestRulesThatItsOptionsNeed) {
  for (const Mode mode : {Mode::survival, Mode::coop}) {
    const Bytes header = encode_header(duo_header(mode));
    EXPECT_EQ(flatbuffers::GetRoot<stored::Header>(header.data())->rules_version(), 1U);
  }
}

TEST(Header, EveryRulesVersionUpToOursIsReadAndOnlyALaterOneIsUnsupported) {
  const auto read = [](std::uint32_t version) {
    return decode_header(header_stating_rules(encode_header(duo_header()), version));
  };
  for (std::uint32_t version = 1; version <= kRulesVersion; ++version) {
    EXPECT_EQ(*read(version), duo_header());
  }
  EXPECT_EQ(read(kRulesVersion + 1).error().kind, ErrorKind::unsupported);
  EXPECT_THAT(read(99).error().message, HasSubstr("rules version 99"));
  EXPECT_EQ(read(0).error().kind, ErrorKind::refused);
}

TEST(Header, ANameThatIsNotUtf8IsRefused) {
  Bytes bytes = encode_header(duo_header());
  bytes[text_of(bytes).find("Ada")] = 0xff;
  EXPECT_THAT(decode_header(bytes).error().message, HasSubstr("UTF-8"));
}

TEST(Header, DamageGivesAnErrorOrAHeaderThatCanBePlayed) {
  Random random{1};
  const Bytes header = encode_header(duo_header());
  const Bytes result = encode_result({{5}, {6}, {{}, {}}});
  int refused = 0;
  for (int round = 0; round < 20'000; ++round) {
    Bytes bytes = round % 2 == 0 ? header : result;
    bytes[random.bits() % bytes.size()] = static_cast<std::uint8_t>(random.bits());
    if (random.chance(0.1F)) bytes.resize(random.bits() % bytes.size());
    const Result<MatchHeader> decoded = decode_header(bytes);
    ASSERT_TRUE(!decoded || (check_options(decoded->options) && !decoded->players.empty()));
    refused += !decoded && !decode_result(bytes) ? 1 : 0;
  }
  EXPECT_GT(refused, 1000);
}

TEST(LogCodec, EveryRecordComesBackEvenIfBytesArriveOneByOne) {
  const std::vector<LogRecord> records{
      InputChange{{0}, {0}, Input::moving({1, -1}, true)},
      InputChange{{600}, {1023}, Input::pointing({0.3F, -0.9F}), true},
      Seal{{1}},
      Seal{{1}},
      Seal{{193}},
      Seal{{386}},
      RosterRecord{{400}, {RosterChange::join, {2}}, {"合奏", {{3}}, true}},
      RosterRecord{{401}, {RosterChange::end}},
      HashRecord{{419}, {{UINT64_MAX}, {1}}},
      Seal{{100'000}}};
  LogEncoder encoder;
  Bytes bytes;
  for (const LogRecord& record : records) encoder.encode(record, bytes);

  LogDecoder decoder;
  std::vector<LogRecord> decoded;
  std::size_t taken = 0;
  for (std::size_t arrived = 0; arrived <= bytes.size(); ++arrived) {
    ByteView view = ByteView{bytes}.subspan(taken, arrived - taken);
    while (const std::optional<LogRecord> record = *decoder.decode(view))
      decoded.push_back(*record);
    taken = arrived - view.size();
  }
  EXPECT_EQ(decoded, records);
}

TEST(LogCodec, FieldsOverTheirLimitsAreRefused) {
  const std::vector<Bytes> bad{{42},
                               {41, 0},
                               {41, 0x81, 0x80, 1},
                               {0, 0x80, 8, 0},
                               {0, 0, 0xd9, 4},
                               {38, 0, 5, 0},
                               {40, 0xff, 0xff, 0xff, 0xff, 0xff}};
  for (const Bytes& bytes : bad) {
    ByteView view = bytes;
    EXPECT_FALSE(LogDecoder{}.decode(view)) << to_hex(bytes);
  }
}

Input any_input(Random& random) {
  const bool dash = random.chance(0.2F);
  const Vec2 point{random.between(-1, 1), random.between(-1, 1)};
  switch (random.whole(0, 3)) {
    case 0: return key_input(random.whole(0, 8)).with_dash(dash);
    case 1: return Input::moving(stick_position(random.whole(0, 31), random.whole(1, 4)), dash);
    case 2: return Input::pointing(point, dash).snapped_to_grid();
    default: return Input::from_bits(static_cast<std::uint32_t>(random.bits()));
  }
}

// The changes of each second are in the order in which a block holds them.
std::vector<LogRecord> log_of(int players, int seconds,
                              const std::function<Input(Slot, Tick)>& input_of) {
  std::vector<LogRecord> records;
  std::vector<Input> latest(players);
  for (int second = 0; second < seconds; ++second) {
    for (Slot slot; slot.index < static_cast<std::uint16_t>(players); ++slot.index) {
      for (Tick tick{60 * second}; tick.index < 60 * (second + 1); ++tick) {
        const Input input = input_of(slot, tick);
        if (std::exchange(latest[slot.index], input) == input) continue;
        records.emplace_back(InputChange{tick, slot, input, tick.index % 997 == 0});
      }
    }
    records.emplace_back(Seal{{60 * (second + 1)}});
  }
  return records;
}

Bytes encoded(const std::vector<LogRecord>& records) {
  LogEncoder encoder;
  Bytes bytes;
  for (const LogRecord& record : records) encoder.encode(record, bytes);
  return bytes;
}

std::vector<LogRecord> decoded_from(ByteView bytes) {
  LogDecoder decoder;
  std::vector<LogRecord> records;
  for (auto next = decoder.decode(bytes); next && *next; next = decoder.decode(bytes)) {
    records.push_back(**next);
  }
  return records;
}

TEST(LogCodec, AnyInputsOfAnyNumberOfPlayersComeBack) {
  Random random{1};
  for (const int players : {1, 7, kMaxPlayers}) {
    const auto records =
        log_of(players, players > 7 ? 1 : 20, [&](Slot, Tick) { return any_input(random); });
    EXPECT_TRUE(decoded_from(encoded(records)) == records) << players;
  }
}

TEST(LogCodec, AChangeOfAKeyAStickOrACursorTakesAboutTwoBytes) {
  Playback still = duo_playback();
  Match match = still.match();
  const auto bytes_a_change = [&](const std::function<Input(Slot, Tick)>& input_of) {
    const std::vector<LogRecord> records = log_of(1, 60, input_of);
    EXPECT_TRUE(decoded_from(encoded(records)) == records);
    return static_cast<double>(encoded(records).size()) / static_cast<double>(records.size() - 60);
  };
  for (const BotStyle style : {BotStyle::wander, BotStyle::cursor}) {
    const std::unique_ptr<Bot> bot = make_bot(style, 1);
    EXPECT_LT(bytes_a_change([&](Slot slot, Tick tick) {
                match.tick = tick;
                return bot->decide(match, still.timeline(), slot);
              }),
              style == BotStyle::wander ? 2.2 : 2);
  }
  EXPECT_LT(bytes_a_change(
                [](Slot, Tick tick) { return Input::moving(stick_position(tick.index / 3, 4)); }),
            2);
}

TEST(LogCodec, ADamagedBlockIsRefusedOrWithinRange) {
  Random random{1};
  const Bytes sound = encoded(log_of(3, 1, [&](Slot, Tick) { return any_input(random); }));
  int cut_short = 0;
  for (int round = 0; round < 2000; ++round) {
    Bytes bytes = sound;
    bytes[random.whole(0, 200)] = static_cast<std::uint8_t>(random.bits());
    const std::vector<LogRecord> records = decoded_from(bytes);
    cut_short += records.empty() ? 1 : 0;
    for (const LogRecord& record : records) {
      const auto* change = std::get_if<InputChange>(&record);
      ASSERT_TRUE(change == nullptr ||
                  (change->slot.index < kMaxPlayers && change->tick >= Tick{}));
    }
  }
  EXPECT_GT(cut_short, 100);
}

TEST(CursorGrid, MovesACursorByUnderAPixelAndNoOtherInputAtAll) {
  Random random{1};
  const View view{{}, {1, 0}, {1920, 1080}};
  for (int round = 0; round < 2000; ++round) {
    const Input input = any_input(random);
    const Input snapped = input.snapped_to_grid();
    ASSERT_EQ(snapped.dash(), input.dash());
    ASSERT_TRUE(input.is_cursor() ? snapped.grid_point().has_value() : snapped == input);
    ASSERT_LT(length(snapped.cursor(view) - input.cursor(view)), 1);
  }
}

TEST(Playback, RunsSealedTicksOnlyHoldingEachInputAndCountingFilledOnes) {
  Playback playback = duo_playback();
  ASSERT_TRUE(playback.add(InputChange{{20}, {1}, Input::moving({1, 0}), true}));
  ASSERT_TRUE(playback.add(InputChange{{24}, {1}, {}}));
  EXPECT_FALSE(playback.can_step());
  EXPECT_NE(playback.upcoming({24}), nullptr);
  ASSERT_TRUE(playback.add(Seal{{30}}));
  while (playback.can_step()) playback.step();
  EXPECT_EQ(playback.match().tick, Tick{30});
  EXPECT_EQ(playback.match().avatars[1].position, (Vec2{1, 0}));
  EXPECT_THAT(playback.filled_ticks(), testing::ElementsAre(0, 4));
}

TEST(Playback, RefusesWhatNoHonestLogHolds) {
  const RosterRecord join{{9}, {RosterChange::join, {2}}};
  EXPECT_THAT(refusal_of({InputChange{{5}, {2}}}), HasSubstr("no player"));
  EXPECT_THAT(refusal_of({InputChange{{5}}, InputChange{{5}}}), HasSubstr("rewritten"));
  EXPECT_THAT(refusal_of({Seal{{6}}, InputChange{{5}}}), HasSubstr("rewritten"));
  EXPECT_THAT(refusal_of({join, InputChange{{8}, {2}}}), HasSubstr("join"));
  EXPECT_EQ(refusal_of({join, InputChange{{9}, {2}}}), "");
  EXPECT_THAT(refusal_of({join}, Mode::survival), HasSubstr("wrong slot"));
  EXPECT_THAT(refusal_of({join, join}), HasSubstr("wrong slot"));
  EXPECT_THAT(refusal_of({join, RosterRecord{{8}, {RosterChange::leave}}}),
              HasSubstr("out of order"));
  EXPECT_EQ(refusal_of({join, RosterRecord{{8}, {RosterChange::end}}}), "");
  EXPECT_THAT(refusal_of({HashRecord{{59}}, HashRecord{{59}}}), HasSubstr("twice"));
  EXPECT_THAT(refusal_of({Seal{{60}}, HashRecord{{59}}}), HasSubstr("after their seal"));
  EXPECT_THAT(refusal_of({Seal{{6}}, Seal{{5}}}), HasSubstr("backwards"));
  EXPECT_THAT(refusal_of(std::vector<LogRecord>(4097, RosterRecord{})), HasSubstr("too many"));
}

TEST(Playback, TellsADifferentSceneFromADifferentAvatar) {
  Playback author = duo_playback();
  while (!author.step().hashes) {
  }
  const HashRecord hashes{{59}, {author.match().state_hash, author.match().scene_hash}};

  Playback recoloured{duo_header(),
                      bake_fields(R"("length": 180, "objects": [{"color": "#ff0000"}])")};
  Playback misled = duo_playback();
  ASSERT_TRUE(misled.add(InputChange{{30}, {0}, Input::moving({1, 0})}));
  for (Playback* reader : {&recoloured, &misled}) {
    ASSERT_TRUE(reader->add(hashes) && reader->add(Seal{{60}}));
    while (reader->can_step()) reader->step();
    ASSERT_EQ(reader->hashes_failed(), 1);
    EXPECT_EQ(reader->first_mismatch()->tick, Tick{59});
    EXPECT_EQ(reader->first_mismatch()->scene_differs(), reader == &recoloured);
  }
}

}  // namespace
}  // namespace tutti
