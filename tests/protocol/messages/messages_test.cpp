#include "protocol/messages/messages.hpp"

#include <gmock/gmock.h>

#include "protocol/messages/packets.hpp"
#include "shared/core/random.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;

const LevelId kSomeLevel{{1, 2, 3}};
const RoomSettings kSomeSettings{{"one", "два"}, {Mode::coop, 5, 150, Seed{77}}, true, true, true};
const NamedServer kSomeServer{"North", {"example.org", 7}, {{9}}};
const JoinRoom kSomeJoin{"room",         "pw",          true,
                         Create::always, kSomeSettings, {{{1}}, {{{{2}}, 3}}, {{{4}}, {{5}}}}};
const BoardName kSomeBoard{kSomeLevel, kSomeSettings.options, 4, true};

std::vector<ClientMessage> every_client_message() {
  return {Hello{1, 1, "שלום", "sesame", true},
          kSomeJoin,
          Request::vote_to_end,
          Configure{kSomeSettings},
          Kick{{9}},
          Say{"こんにちは"},
          Request::restart,
          Rename{"Ada"},
          VoteForLevel{"undertow"},
          JoinRoom{.settings = {.options = {Mode::rescue}}, .companion = true},
          HaveLevel{kSomeLevel},
          OfferLevel{kSomeLevel},
          DesyncNotice{Tick{59}, true},
          ReportPlayer{{{4}}, ReportCause::name, "rude", {{8}}, Tick{7}},
          WantChunk{kSomeLevel, false, 65536},
          LevelChunk{kSomeLevel, 3, 0, {1, 2, 3}},
          Tunnelled{{258}, {4, 5}},
          ListBoards{kSomeLevel},
          WantBoardPage{kSomeBoard, 20},
          WantRunChunk{{{{8}}, kSomeLevel}, 65536},
          WantRunChunk{{{{8}}}},
          AnswerKnock{{4}, true},
          FindServers{},
          FindRoom{RoomCode::drawn_from(7)}};
}

std::vector<ServerMessage> every_server_message() {
  const LevelSummary level{"one", "One", kSomeLevel, 61.5F};
  const MatchHeader header{.id = {{8}},
                           .level = kSomeLevel,
                           .options = kSomeSettings.options,
                           .players = {{"a", {{1}}, true}}};
  const MemberState member{{4}, "a", {{1}}, 12, true, true, false, true, true, true, 5};
  const ListedRun run{21, "a", {{1}}, {{8}}, Slot{2}, 0.5F, 3, 4, 1'800'000'000};
  return {Welcome{{4}, "server", "hello", {level}, 1024, true, kSomeServer},
          Refusal{RefusalScope::room, "no"},
          RoomList{{{"room", "One", Mode::coop, 2, 8, true, true, true}}},
          RoomUpdate{{"room",
                      kSomeSettings,
                      level,
                      {4},
                      {member, {.number = 6}},
                      MatchId{{8}},
                      1500,
                      true,
                      true,
                      RoomCode::drawn_from(7)},
                     {2, 3},
                     true,
                     false},
          RoomUpdate{{"room", kSomeSettings, level}},
          ChatLine{{{1}}, "a", "hi"},
          MatchStart{header, {258}, Slot{0}},
          MatchStart{header, {258}},
          MatchEnd{{{8}}, {Tick{600}, {99}, {{1, 2, 1, 3, 1.0F, {1, 2}}}}, {7}, true},
          Pong{},
          Knocks{{{{4}, {"a", {{1}}, true}}}},
          WantChunk{kSomeLevel, true, 0},
          LevelChunk{kSomeLevel, 3, 0, {1, 2, 3}},
          Tunnelled{{258}, {4, 5}},
          ListedBoards{kSomeLevel, {{kSomeBoard, 3}}},
          ListedPage{{kSomeBoard, 20}, 21, {run}, run},
          ListedPage{{kSomeBoard}},
          RunChunk{{{{8}}, kSomeLevel}, 3, 0, {1, 2, 3}},
          RunRank{{{8}}, kSomeBoard, 2, 3, true, "late"},
          ServerListPart{{1, 2}, false},
          RoomFound{kSomeServer, "room"},
          Referral{{"Owls", {"", 7}}},
          MoveOn{kSomeServer, kSomeJoin},
          MoveOn{kSomeServer},
          RunStruck{{{3}}, {{8}}, "Overture", "a copy"}};
}

TEST(Messages, EachComesBackAsItWasSent) {
  for (const ClientMessage& message : every_client_message()) {
    EXPECT_TRUE(*decode_client_message(encode_client_message(message)) == message)
        << message.index();
  }
  for (const ServerMessage& message : every_server_message()) {
    EXPECT_TRUE(*decode_server_message(encode_server_message(message)) == message)
        << message.index();
  }
}

TEST(Messages, AnyDamageGivesAnErrorOrAMessageThatIsValidInItself) {
  int refused = 0;
  const auto damage = [&](Bytes bytes, const auto& decode, const auto& encode) {
    for (std::uint8_t& byte : bytes) {
      for (const std::uint8_t flip : Bytes{0x01, 0x80, 0xff}) {
        byte ^= flip;
        const auto decoded = decode(bytes);
        EXPECT_TRUE(!decoded || *decode(encode(*decoded)) == *decoded);
        refused += decoded ? 0 : 1;
        byte ^= flip;
      }
    }
  };
  for (const ClientMessage& message : every_client_message()) {
    damage(encode_client_message(message), decode_client_message, encode_client_message);
  }
  for (const ServerMessage& message : every_server_message()) {
    damage(encode_server_message(message), decode_server_message, encode_server_message);
  }
  EXPECT_GT(refused, 1000);
  EXPECT_FALSE(decode_client_message({}));
}

TEST(Messages, ValuesOutOfRangeAreRefusedByName) {
  const auto refusal = [](const ClientMessage& message) {
    return decode_client_message(encode_client_message(message)).error().message;
  };
  EXPECT_THAT(refusal(Configure{{{}, {.lives = 17}}}), HasSubstr("lives run from 0 to 16"));
  EXPECT_THAT(refusal(Configure{{{}, {.speed = 10}}}), HasSubstr("speed"));
  EXPECT_THAT(refusal(Configure{{std::vector<std::string>(33, "x")}}), HasSubstr("limit is 32"));
  EXPECT_THAT(refusal(static_cast<Request>(200)), HasSubstr("not one of the choices"));
  EXPECT_THAT(refusal(DesyncNotice{Tick{-1}}), HasSubstr("no tick -1"));
  EXPECT_THAT(refusal(WantBoardPage{.skip = -1}), HasSubstr("-1 is not a count"));
}

TEST(Messages, TextArrivesPrintableAndIsCutBetweenCharacters) {
  const auto name_after = [](const std::string& name) {
    return std::get<Hello>(*decode_client_message(encode_client_message(Hello{.name = name}))).name;
  };
  EXPECT_EQ(name_after("a\nb\xff"), "a\uFFFDb\uFFFD");
  const std::string almost_full(kMaxNameBytes - 2, 'x');
  EXPECT_EQ(name_after(almost_full + "漢"), almost_full);
  EXPECT_EQ(name_after(almost_full + "ש"), almost_full + "ש");
  const std::string room_for_one_emoji(kMaxNameBytes - 5, 'x');
  EXPECT_EQ(name_after(room_for_one_emoji + "👩‍👩‍👧"), room_for_one_emoji);
}

InputPacket cursor_packet() {
  InputPacket packet{WireTime{123}, 456, true, true, Tick{789}};
  for (std::size_t i = 0; i < kMaxRunsPerPacket; ++i) {
    packet.inputs.push_back(Input::pointing({static_cast<float>(i) / 100, 0.3F}, i % 7 == 0));
  }
  packet.inputs.resize(kMaxInputsPerPacket, packet.inputs.back());
  packet.wants_repeats = true;
  return packet;
}

TEST(Packets, TheLargestInputPacketComesBackWholeAndFitsASmallDatagram) {
  PacketCodec sender;
  PacketCodec receiver;
  const ByteView bytes = sender.encode(cursor_packet());
  EXPECT_LE(bytes.size(), 600U);
  ASSERT_NE(receiver.decode_input_packet(bytes), nullptr);
  EXPECT_EQ(*receiver.decode_input_packet(bytes), cursor_packet());
}

TEST(Packets, AHeldKeyCostsTheSameForOneTickAsForMany) {
  PacketCodec codec;
  const Input right = Input::moving({1, 0});
  const std::size_t one = codec.encode(InputPacket{.inputs = {right}}).size();
  EXPECT_EQ(codec.encode(InputPacket{.inputs = std::vector(60, right)}).size(), one);
}

TEST(Packets, ALogPacketComesBackWholeWithinItsStatedOverhead) {
  PacketCodec sender;
  PacketCodec receiver;
  for (std::size_t size = 0; size < 20; ++size) {
    const Bytes log(size, 7);
    const ByteView bytes =
        sender.encode(LogPacket{WireTime{-5}, WireTime{9}, WireTime{6}, true, Tick{7}, 8, log, 9});
    EXPECT_LE(bytes.size(), size + kLogPacketOverhead + kPauseOverhead);
    EXPECT_LE(PacketCodec{}.encode(LogPacket{.log = log}).size(), size + kLogPacketOverhead);
    const LogPacket packet = receiver.decode_log_packet(bytes).value();
    EXPECT_EQ(packet.time, WireTime{-5});
    EXPECT_EQ(packet.paused, WireTime{9});
    EXPECT_EQ(packet.slowest_transit, WireTime{6});
    EXPECT_TRUE(packet.hears_datagrams);
    EXPECT_EQ(packet.next_input, Tick{7});
    EXPECT_EQ(packet.log_offset, 8U);
    EXPECT_EQ(packet.number, 9);
    EXPECT_TRUE(std::ranges::equal(packet.log, log));
  }
}

TEST(Packets, DamagedOnesAreRefusedOrWithinRange) {
  PacketCodec codec;
  const ByteView encoded = codec.encode(cursor_packet());
  const Bytes sound{encoded.begin(), encoded.end()};
  Random random{1};
  int refused = 0;
  for (int round = 0; round < 5000; ++round) {
    Bytes bytes = sound;
    bytes[random.whole(0, 60)] = static_cast<std::uint8_t>(random.bits());
    if (random.chance(0.2F)) bytes.resize(random.whole(0, 100));
    const InputPacket* packet = codec.decode_input_packet(bytes);
    refused += packet == nullptr ? 1 : 0;
    if (packet == nullptr) continue;
    EXPECT_LE(packet->inputs.size(), kMaxInputsPerPacket);
    EXPECT_TRUE(packet->first_tick >= Tick{} && packet->first_tick <= kMaxMatchTicks);
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace tutti
