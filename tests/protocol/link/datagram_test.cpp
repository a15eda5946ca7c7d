#include "tests/protocol/link/rig.hpp"

namespace tutti {
namespace {

constexpr LinkSecret kSecret{{7}};
constexpr ChannelId kChannel{0x0403'0201};

Bytes sealed(std::uint32_t counter, std::string_view text = "input", ChannelId channel = kChannel,
             DatagramDirection direction = DatagramDirection::to_server,
             const LinkSecret& secret = kSecret) {
  DatagramBuffer buffer;
  const ByteView datagram =
      DatagramSealer{secret, direction, channel, counter}.seal(bytes_of(text), buffer);
  return {datagram.begin(), datagram.end()};
}

struct SealedDatagram : testing::Test {
  DatagramVerdict verdict_on(const Bytes& datagram) {
    return opener.open(datagram, buffer).verdict;
  }

  DatagramOpener opener{kSecret, DatagramDirection::to_server, kChannel};
  DatagramBuffer buffer{};
};

TEST_F(SealedDatagram, CarriesFromNothingToAFullPayloadBehindAPlainHeader) {
  const std::string full(kMaxDatagramPayload, 'x');
  const Bytes datagram = sealed(0x0605, full);
  EXPECT_EQ(datagram.size(), kMaxDatagramBytes);
  EXPECT_EQ(to_hex(ByteView{datagram}.first(8)), "0102030405060000");
  EXPECT_THAT(std::string{text_of(datagram)}, testing::Not(testing::HasSubstr("xxxxxxxx")));
  EXPECT_EQ(text_of(opener.open(datagram, buffer).payload), full);
  EXPECT_EQ(verdict_on(sealed(0x0606, "")), DatagramVerdict::accepted);
}

// Both ends share this code, so only fixed bytes would show that older peers were shut out.
TEST_F(SealedDatagram, HasTheBytesOfProtocolVersion1) {
  EXPECT_EQ(to_hex(sealed(0x0605)), "010203040506000003253e9c869c371ad4262393eb8aa4fdb06da48ca3");
  EXPECT_EQ(to_hex(sealed(0x0605, "input", kChannel, DatagramDirection::to_client)),
            "0102030405060000ad334bfabc615a03decc76ed4a47d2e740a1d45fa1");
}

TEST_F(SealedDatagram, IsRefusedWithAnyBitFlippedAndTheWindowStaysPut) {
  const Bytes genuine = sealed(0);
  for (std::size_t bit = 0; bit < genuine.size() * 8; ++bit) {
    Bytes damaged = genuine;
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    EXPECT_EQ(verdict_on(damaged),
              bit < 32 ? DatagramVerdict::unknown_channel : DatagramVerdict::forged);
  }
  EXPECT_EQ(verdict_on(genuine), DatagramVerdict::accepted);
}

TEST_F(SealedDatagram, IsRefusedFromAnotherDirectionSecretOrChannel) {
  EXPECT_EQ(verdict_on(sealed(0, "x", kChannel, DatagramDirection::to_client)),
            DatagramVerdict::forged);
  EXPECT_EQ(verdict_on(sealed(0, "x", kChannel, DatagramDirection::to_server, LinkSecret{{8}})),
            DatagramVerdict::forged);
  Bytes relabelled = sealed(0, "x", ChannelId{kChannel.value + 1});
  --relabelled[0];
  EXPECT_EQ(verdict_on(relabelled), DatagramVerdict::forged);
}

TEST_F(SealedDatagram, IsRefusedAtAnImpossibleSize) {
  for (const std::size_t size : {0, 3, 23, 1201}) {
    EXPECT_EQ(verdict_on(Bytes(size)), DatagramVerdict::bad_size);
  }
}

TEST_F(SealedDatagram, IsAcceptedOnceInAnyOrderWithinTheWindow) {
  constexpr std::uint32_t kOldest = 1001 - DatagramOpener::kReplayWindow + 1;
  EXPECT_TRUE(opener.open(sealed(1000), buffer).is_newest);
  EXPECT_TRUE(opener.open(sealed(1001), buffer).is_newest);
  const OpenedDatagram late = opener.open(sealed(kOldest), buffer);
  EXPECT_EQ(late.verdict, DatagramVerdict::accepted);
  EXPECT_FALSE(late.is_newest);
  for (const std::uint32_t counter : {1001U, 1000U, kOldest, kOldest - 1, 0U}) {
    EXPECT_EQ(verdict_on(sealed(counter)), DatagramVerdict::replayed) << counter;
  }
}

TEST_F(SealedDatagram, IsNotMadeOnceTheCountersAreUsedUp) {
  DatagramSealer sealer{kSecret, DatagramDirection::to_server, kChannel, UINT32_MAX - 1};
  EXPECT_FALSE(sealer.seal({}, buffer).empty());
  EXPECT_TRUE(sealer.seal({}, buffer).empty());
  EXPECT_TRUE(sealer.seal({}, buffer).empty());
}

struct Port : testing::Test {
  explicit Port(const std::optional<IpAddress>& address = std::nullopt)
      : server(loop, {}, address) {
    server.port.open(kChannel, kSecret);
  }

  Socket peer(const char* host = "127.0.0.1") {
    return raw_socket(SOCK_DGRAM, server.sockets.port, host);
  }

  void deliver(const Socket& from, std::uint32_t counter) {
    const std::size_t before = server.datagrams.size();
    send_raw(from, sealed(counter));
    RUN_UNTIL(loop, server.datagrams.size() > before);
  }

  void expect_answer_at(const Socket& socket) {
    server.port.send(kChannel, bytes_of("answer"));
    server.port.flush();
    Bytes answer;
    RUN_UNTIL(loop, !(answer = receive_raw(socket)).empty());
    DatagramBuffer buffer;
    EXPECT_EQ(text_of(opener.open(answer, buffer).payload), "answer");
  }

  EventLoop loop;
  RigServer server;
  const DatagramCounters& counters = server.port.counters();
  DatagramOpener opener{kSecret, DatagramDirection::to_client, kChannel};
};

TEST_F(Port, AnswersFromTheAddressThatWasAsked) {
  const Socket client = peer("127.0.0.2");
  deliver(client, 0);
  expect_answer_at(client);
}

struct V4Port : Port {
  V4Port() : Port(ip("0.0.0.0")) {}
};

TEST_F(V4Port, AnswersFromTheAddressThatWasAsked) {
  const Socket client = peer("127.0.0.2");
  deliver(client, 0);
  expect_answer_at(client);
}

TEST_F(Port, FollowsAPeerToANewPortButNotBackForAReplayAForgeryOrAStraggler) {
  const Socket before = peer();
  const Socket after = peer();
  deliver(before, 0);
  expect_answer_at(before);
  deliver(after, 2);
  expect_answer_at(after);

  Bytes forged = sealed(3);
  ++forged.back();
  send_raw(before, forged);
  send_raw(before, sealed(2));
  deliver(before, 1);
  expect_answer_at(after);
  EXPECT_EQ(counters.address_changes, 1);
}

TEST_F(Port, CountsBadDatagramsByCauseAndAnswersNone) {
  const Socket honest = peer();
  const Socket stranger = peer();
  deliver(honest, 0);
  Bytes oversized = sealed(1, std::string(kMaxDatagramPayload, 'x'));
  oversized.push_back(0);  // Cut to the buffer's size, it would pass.
  Bytes forged = sealed(2);
  ++forged.back();
  for (const Bytes& bad :
       {Bytes{}, Bytes(23), oversized, forged, sealed(0), sealed(3, "x", {9}), Bytes(30, 0xff)}) {
    send_raw(stranger, bad);
  }
  deliver(honest, 4);
  expect_answer_at(honest);

  EXPECT_EQ(counters.dropped_bad_size, 3);
  EXPECT_EQ(counters.dropped_forged, 1);
  EXPECT_EQ(counters.dropped_replayed, 1);
  EXPECT_EQ(counters.dropped_unknown_channel, 2);
  EXPECT_EQ(counters.received, 2);
  EXPECT_EQ(receive_raw(stranger), Bytes{});
}

TEST_F(Port, SendsNothingBeforeItHearsFromAPeerAndHearsNothingAfterClosing) {
  server.port.send(kChannel, bytes_of("early"));
  server.port.flush();
  EXPECT_EQ(counters.unsent_no_address, 1);
  EXPECT_EQ(counters.sent, 0);

  server.port.close(kChannel);
  send_raw(peer(), sealed(0));
  RUN_UNTIL(loop, counters.dropped_unknown_channel == 1);
}

TEST_F(Port, MovesMoreThanOneBatchEachWay) {
  constexpr std::uint32_t kCount = 150;
  const Socket client = peer();
  for (std::uint32_t i = 0; i < kCount; ++i) send_raw(client, sealed(i));
  RUN_UNTIL(loop, counters.received == kCount);

  for (std::uint32_t i = 0; i < kCount; ++i) server.port.send(kChannel, bytes_of("x"));
  server.port.flush();
  std::uint32_t heard = 0;
  RUN_UNTIL(loop, (heard += receive_raw(client).empty() ? 0 : 1) == kCount);
  EXPECT_EQ(counters.bytes_sent, kCount * (kDatagramOverhead + 1));
}

#ifndef _WIN32
TEST(ServerSockets, SteerEachChannelToItsOwnPort) {
  constexpr std::size_t kPorts = 3;
  EventLoop loop;
  ServerSockets sockets = *bind_server_sockets(std::nullopt, 0, kPorts);
  std::vector<std::unique_ptr<DatagramPort>> ports;
  ports.reserve(kPorts);
  int heard = 0;
  for (Socket& socket : sockets.datagrams) {
    ports.push_back(std::make_unique<DatagramPort>(loop, std::move(socket),
                                                   [&](ChannelId, ByteView) { ++heard; }));
  }
  const Socket client = raw_socket(SOCK_DGRAM, sockets.port);
  for (std::uint32_t i = 0; i < 30; ++i) {
    const ChannelId channel{i * 0x0100'0001 + 0x0500};
    ports[datagram_port_of(channel, kPorts)]->open(channel, kSecret);
    send_raw(client, sealed(0, "x", channel));
  }
  RUN_UNTIL(loop, heard == 30);
  for (const auto& port : ports) EXPECT_EQ(port->counters().received, 10);
}
#endif

TEST(ServerSockets, AreNeverSharedWithASecondServer) {
  const std::size_t ports = kSharesPorts ? 2 : 1;
  ServerSockets first = *bind_server_sockets(std::nullopt, 0, ports);
  EXPECT_THAT(bind_server_sockets(std::nullopt, first.port, ports).error().message,
              testing::HasSubstr("already in use"));
  first.stream = Socket{};
  EXPECT_FALSE(bind_server_sockets(std::nullopt, first.port, ports)) << "by UDP alone";
  first.datagrams.clear();
  EXPECT_TRUE(bind_server_sockets(std::nullopt, first.port, ports));
}

}  // namespace
}  // namespace tutti
