#include <fmt/format.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/random.hpp"
#include "shared/core/text.hpp"
#include "tests/protocol/link/rig.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

constexpr std::uint32_t kNoChallenge = 0xffff'ffff;

Bytes query_of(char kind, std::optional<std::uint32_t> challenge) {
  Bytes query{0xff, 0xff, 0xff, 0xff, static_cast<std::uint8_t>(kind)};
  if (kind == 'T') append(query, bytes_of(std::string{"Source Engine Query"} + '\0'));
  if (challenge) write_fixed(*challenge, query);
  return query;
}

std::uint32_t challenge_in(ByteView reply) {
  EXPECT_TRUE(reply.size() == 9 && reply[4] == 'A');
  return ByteReader{reply.last(4)}.fixed<std::uint32_t>();
}

std::string next_text(ByteReader& reader) {
  std::string text;
  while (const auto byte = reader.fixed<std::uint8_t>()) text += static_cast<char>(byte);
  return text;
}

const QueryReplies kReplies{Bytes(100, 1), Bytes(200, 2), Bytes(300, 3)};

struct Queries : testing::Test {
  Bytes ask(const Bytes& query, const char* from = "192.0.2.1") {
    const ByteView reply = responder.answer(query, ip(from), now);
    return {reply.begin(), reply.end()};
  }

  QueryResponder responder{{7}, kReplies};
  Instant now{1h};
};

TEST_F(Queries, OneChallengeOpensAllThreeForItsAddressAndForAWhile) {
  const std::uint32_t challenge = challenge_in(ask(query_of('T', {})));
  EXPECT_EQ(challenge_in(ask(query_of('U', kNoChallenge))), challenge);
  EXPECT_EQ(challenge_in(ask(query_of('V', challenge + 1))), challenge);
  EXPECT_NE(challenge_in(ask(query_of('T', challenge), "192.0.2.2")), challenge);
  now += QueryResponder::kChallengePeriod;
  EXPECT_EQ(ask(query_of('T', challenge)), kReplies.info);
  EXPECT_EQ(ask(query_of('U', challenge)), kReplies.players);
  EXPECT_EQ(ask(query_of('V', challenge)), kReplies.rules);
  now += QueryResponder::kChallengePeriod;
  EXPECT_NE(challenge_in(ask(query_of('T', challenge))), challenge);
}

TEST_F(Queries, AnotherServersChallengeIsWorthNothing) {
  QueryResponder other{{8}, kReplies};
  const std::uint32_t foreign = challenge_in(other.answer(query_of('T', {}), ip("192.0.2.1"), now));
  EXPECT_NE(challenge_in(ask(query_of('T', foreign))), foreign);
}

TEST_F(Queries, NoDamagedOneGetsMoreBytesThanItSentAndNoReplyGetsAnAnswer) {
  Random random{3};
  for (int round = 0; round < 20'000; ++round) {
    Bytes query = query_of("TUV"[round % 3], static_cast<std::uint32_t>(random.bits()));
    query[random.whole(0, 8)] = static_cast<std::uint8_t>(random.bits());
    if (random.chance(0.5F)) query = query_of("TUV"[round % 3], 0);
    query.resize(random.whole(0, 40));
    now += 1ms;
    ASSERT_LE(ask(query).size(), query.size()) << to_hex(query);
  }
  EXPECT_GT(responder.counters().challenged, 1000U);
  EXPECT_GT(responder.counters().malformed, 1000U);
  // Two servers must not be made to talk to each other for ever.
  EXPECT_EQ(ask(ask(query_of('U', 0))), Bytes{});
}

TEST_F(Queries, NeitherForgedSendersNorOneGreedyAddressShutOthersOut) {
  const std::uint32_t greedy = challenge_in(ask(query_of('T', {})));
  const std::uint32_t monitor = challenge_in(ask(query_of('T', {}), "192.0.2.2"));
  for (int i = 0; i < 1000; ++i) {
    ask(query_of('T', greedy));
    ask(query_of('T', {}), "192.0.2.2");
  }
  EXPECT_EQ(responder.counters().answered, QueryResponder::kAnswerRateOfOneAddress.burst);
  EXPECT_EQ(responder.counters().challenged, QueryResponder::kChallengeRate.burst);
  EXPECT_EQ(ask(query_of('T', monitor), "192.0.2.2"), kReplies.info);
}

TEST(QueryReplies, OfAHugeServerFitADatagramAndCutNamesBetweenCharacters) {
  std::string long_name = "x";
  for (int i = 0; i < 200; ++i) long_name += "漢";
  HubSnapshot hub{.name = long_name, .message_of_the_day = long_name, .max_players = 4000};
  hub.levels = {{.title = long_name}};
  hub.rooms = {{.summary = {.name = "main"}, .level = hub.levels.front()}};
  for (int i = 0; i < 1000; ++i)
    hub.players.push_back({.player = {long_name}, .room = "main", .score = i});
  hub.players.back().player.name = std::string{"a\0\xff", 3};
  const QueryReplies replies = query_replies_for(hub, 27115, {});
  for (const Bytes& reply : {replies.info, replies.players, replies.rules}) {
    EXPECT_LT(reply.size(), 1200U);
  }

  ByteReader info{ByteView{replies.info}.subspan(6)};
  EXPECT_EQ(next_text(info), long_name.substr(0, 127));
  for (int skipped = 0; skipped < 3; ++skipped) EXPECT_TRUE(is_utf8(next_text(info)));
  EXPECT_EQ(to_hex(info.take(5)), "0000ffff00");

  ByteReader players{ByteView{replies.players}.subspan(5)};
  const int count = players.fixed<std::uint8_t>();
  EXPECT_GT(count, 15);
  for (int i = 0; i < count; ++i) {
    EXPECT_EQ(players.fixed<std::uint8_t>(), i);
    EXPECT_EQ(next_text(players), i == 0 ? "a\uFFFD\uFFFD" : long_name.substr(0, 46));
    EXPECT_EQ(players.fixed<std::uint32_t>(), 999U - i);
    players.take(4);
  }
  EXPECT_TRUE(players.rest().empty() && !players.ran_out());
}

TEST(QueryReplies, NameNobodyAndNoLevelBehindAPassword) {
  HubSnapshot hub{
      .levels = {{.title = "Offered"}},
      .rooms = {{{.name = "locked", .members = 9, .locked = true}, {.title = "Secret level"}},
                {{.name = "open", .members = 1}, {.title = "Open level"}}},
      .players = {{.player = {"Secret player"}, .room = "locked"},
                  {.player = {"Secret arrival"}},
                  {.player = {"Open player"}, .room = "open"}}};
  const auto told = [&] {
    const QueryReplies replies = query_replies_for(hub, 27115, {});
    return fmt::format("{}{}{}", text_of(replies.info), text_of(replies.players),
                       text_of(replies.rules));
  };
  using testing::HasSubstr;
  using testing::Not;
  EXPECT_THAT(told(),
              AllOf(HasSubstr("Open level"), HasSubstr("Open player"), Not(HasSubstr("Secret"))));
  hub.locked = true;
  EXPECT_THAT(told(),
              Not(testing::AnyOf(HasSubstr("Open"), HasSubstr("Secret"), HasSubstr("Offered"))));
  hub.locked = false;
  hub.rooms.pop_back();
  EXPECT_THAT(told(), AllOf(HasSubstr("Offered"), Not(HasSubstr("Secret"))));
}

TEST(QueryPort, IsTheOneThatTheKernelPicksAndAnswersFromTheAddressAsked) {
  for (const std::size_t count : {1, 2, 4, 7}) {
    if (count > 1 && !kSharesPorts) break;
    EventLoop loop;
    ServerSockets sockets = *bind_server_sockets(std::nullopt, 0, count);
    DatagramPort port{loop, std::move(sockets.datagrams[query_port_of(count)]), {}};
    port.answer_queries({});
    const Socket client = raw_socket(SOCK_DGRAM, sockets.port, "127.0.0.2");
    Bytes reply;
    send_raw(client, query_of('V', kNoChallenge));
    RUN_UNTIL(loop, !(reply = receive_raw(client)).empty());
    port.answer_queries(kReplies);
    send_raw(client, query_of('V', challenge_in(reply)));
    RUN_UNTIL(loop, receive_raw(client) == kReplies.rules);
    EXPECT_EQ(port.counters().queries.answered, 1U);
  }
}

}  // namespace
}  // namespace tutti
