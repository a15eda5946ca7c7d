#include <future>

#include "tests/protocol/link/rig.hpp"
#include "tests/support/lossy_proxy.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// A port that ignores attempts to connect, because its queue is full.
struct SilentPort {
  SilentPort(const char* host, std::uint16_t port) : sockets(*bind_server_sockets(ip(host), port)) {
    EXPECT_EQ(listen(sockets.stream.descriptor(), 0), 0);
    filler = raw_socket(SOCK_STREAM, sockets.port, host);
  }

  ServerSockets sockets;
  Socket filler;
};

Resolver resolving_to(const std::vector<IpAddress>& addresses) {
  return [addresses](const std::string&) { return addresses; };
}

struct Connection : testing::Test {
  std::string farewell_from(const HostPort& where, const ConnectOptions& options = {}) {
    const RigClient client{loop, where, options};
    EXPECT_TRUE(run_until(loop, [&] { return client.closed(); }));
    EXPECT_FALSE(client.opened());
    return client.farewell;
  }

  void enter(RigClient& client, ChannelId channel) {
    RUN_UNTIL(loop, !server.peers.empty());
    server.port.open(channel, server.peers[server.latest].secret);
    client.connection.open_channel(channel);
  }

  void exchange_datagrams(RigClient& client, ChannelId channel) {
    server.datagrams.clear();
    client.datagrams.clear();
    client.connection.send_datagram(bytes_of("up"));
    RUN_UNTIL(loop, server.datagrams == Texts{"up"});
    const std::string largest(kMaxDatagramPayload, 'x');
    server.port.send(channel, bytes_of(largest));
    server.port.flush();
    RUN_UNTIL(loop, client.datagrams == Texts{largest});
  }

  EventLoop loop;
  RigServer server{loop};
};

TEST_F(Connection, ExchangesDatagramsOnOneChannelAfterAnother) {
  RigClient client{loop, server.at("localhost")};
  for (const ChannelId channel : {ChannelId{1}, ChannelId{2}}) {
    enter(client, channel);
    exchange_datagrams(client, channel);
  }
}

TEST_F(Connection, NeverRepeatsACounterEvenIfSentBackToAnOldChannel) {
  RigClient client{loop, server.at()};
  enter(client, {1});
  exchange_datagrams(client, {1});
  client.connection.open_channel({2});
  client.connection.open_channel({1});
  exchange_datagrams(client, {1});
  EXPECT_EQ(server.port.counters().dropped_replayed, 0);
}

TEST_F(Connection, WorksOverIpv6) {
  if (!has_ipv6()) GTEST_SKIP() << "there is no IPv6 loopback address";
  RigClient client{loop, server.at("::1")};
  enter(client, {1});
  exchange_datagrams(client, {1});
  EXPECT_EQ(server.peers[server.latest].address, ip("::1"));
}

TEST_F(Connection, GetsPastARefusingAndASilentAddress) {
  RigServer bound{loop, {}, ip("127.0.0.3")};
  const SilentPort silent{"127.0.0.2", bound.sockets.port};
  const RigClient client{
      loop,
      bound.at("game.test"),
      {.stagger = 10ms,
       .resolver = resolving_to({ip("127.0.0.4"), ip("127.0.0.2"), ip("127.0.0.3")})}};
  RUN_UNTIL(loop, client.opened());
  EXPECT_EQ(client.server_key, bound.keys.public_key());
}

TEST_F(Connection, SaysThatItWasRefused) {
  ServerSockets unused = *bind_server_sockets(ip("127.0.0.1"), 0);
  unused.stream = Socket{};
  EXPECT_THAT(farewell_from({"127.0.0.1", unused.port}), HasSubstr("refused the connection"));
}

TEST_F(Connection, SaysThatTheHostIsUnknown) {
  EXPECT_THAT(farewell_from({"game.test"}, {.resolver = resolving_to({})}),
              HasSubstr("game.test is unknown"));
}

TEST_F(Connection, SaysThatItTimedOut) {
  const SilentPort silent{"127.0.0.1", 0};
  EXPECT_THAT(farewell_from({"127.0.0.1", silent.sockets.port}, {.connect_deadline = 20ms}),
              HasSubstr("timed out. Check"));
  const ServerSockets mute = *bind_server_sockets(ip("127.0.0.1"), 0);
  EXPECT_THAT(farewell_from({"127.0.0.1", mute.port}, {.stream = {.handshake_deadline = 20ms}}),
              HasSubstr("timed out: it is overloaded"));
}

TEST_F(Connection, SaysThatSomethingElseAnswered) {
  const ServerSockets web = *bind_server_sockets(ip("127.0.0.1"), 0);
  const RigClient client{loop, {"127.0.0.1", web.port}};
  Socket accepted;
  RUN_UNTIL(loop, !!(accepted = Socket{accept_raw(web.stream.descriptor())}));
  send_raw(accepted, bytes_of("HTTP/1.1 400 Bad Request\r\n\r\n"));
  RUN_UNTIL(loop, client.closed());
  EXPECT_THAT(client.farewell, testing::EndsWith("is not a Tutti server."));
}

TEST_F(Connection, SendsNothingToAServerWhoseKeyIsRefused) {
  RigClient client{loop, server.at()};
  client.verdict = Error{"The key has changed"};
  RUN_UNTIL(loop, (client.connection.send(bytes_of("password")), !server.closes.empty()));
  EXPECT_EQ(client.farewell, "The key has changed");
  EXPECT_FALSE(client.opened());
  EXPECT_EQ(server.messages, Texts{});
}

TEST_F(Connection, LeavesAServerThatSendsTooLargeAMessage) {
  const RigClient client{loop, server.at(), {.stream = {.max_message_bytes = 10}}};
  RUN_UNTIL(loop, !server.peers.empty());
  server.listener.send(server.latest, Bytes(11));
  RUN_UNTIL(loop, client.closed());
  EXPECT_THAT(client.farewell, HasSubstr("too large"));
}

TEST_F(Connection, OutlivesAClosedUdpPort) {
  ServerSockets sockets = *bind_server_sockets(ip("127.0.0.1"), 0);
  sockets.datagrams.clear();
  int messages = 0;
  const StreamListener listener{
      loop, std::move(sockets.stream), server.keys, {}, {.on_message = [&](StreamId, ByteView) {
        ++messages;
      }}};
  RigClient client{loop, {"127.0.0.1", sockets.port}};
  RUN_UNTIL(loop, client.opened());
  client.connection.open_channel({1});
  for (int sent = 1; sent <= 3; ++sent) {
    client.connection.send_datagram(bytes_of("lost"));
    client.connection.send(bytes_of("kept"));
    RUN_UNTIL(loop, messages == sent);
  }
  EXPECT_FALSE(client.closed());
}

#ifndef _WIN32
TEST_F(Connection, GoesOnThroughBlockedUdpAndANewPortAndNoticesACut) {
  LossyProxy proxy{server.sockets.port};
  RigClient client{loop, {"127.0.0.1", proxy.port()}};
  enter(client, {1});
  exchange_datagrams(client, {1});

  proxy.block_udp(true);
  client.connection.send_datagram(bytes_of("blocked"));
  RUN_UNTIL(loop, proxy.datagrams_dropped() == 1);
  proxy.block_udp(false);
  proxy.change_udp_ports();
  exchange_datagrams(client, {1});
  EXPECT_EQ(server.port.counters().address_changes, 1);

  proxy.cut_tcp();
  RUN_UNTIL(loop, client.closed() && !server.closes.empty());
}
#endif

#ifndef _WIN32
TEST_F(Connection, KeepsMessagesInOrderOnAJitteryLinkThatLosesDatagrams) {
  const LossyProxy proxy{server.sockets.port, {.loss = 0.25, .delay = 10ms, .jitter = 10ms}};
  RigClient client{loop, {"127.0.0.1", proxy.port()}};
  enter(client, {1});
  Texts texts;
  for (int i = 100; i < 200; ++i) {
    texts.push_back(std::to_string(i));
    client.connection.send(bytes_of(texts.back()));
    client.connection.send_datagram(bytes_of(texts.back()));
    loop.poll();
  }
  RUN_UNTIL(loop, server.messages == texts &&
                      server.datagrams.size() + proxy.datagrams_dropped() == texts.size());
  EXPECT_THAT(proxy.datagrams_dropped(), testing::AllOf(testing::Gt(10), testing::Lt(40)));
}
#endif

TEST_F(Connection, MayBeDestroyedFromAnyCallback) {
  for (const std::string_view fatal : {"check", "open", "message", "datagram", "close"}) {
    std::optional<ServerConnection> connection;
    Texts calls;
    const auto note = [&](const char* call) {
      if (call == fatal) connection.reset();
      calls.emplace_back(call);
      return Status{Ok{}};
    };
    const auto noting = [&](const char* call) {
      return [&, call](const auto&) { return note(call); };
    };
    server.peers.clear();
    connection.emplace(
        loop, server.at(), KeyPair::generate(),
        ServerConnection::Callbacks{noting("check"), noting("open"), noting("message"),
                                    noting("datagram"), noting("close")});
    RUN_UNTIL(loop, !server.peers.empty());
    const ChannelId channel{static_cast<std::uint32_t>(server.latest.value)};
    server.port.open(channel, server.peers[server.latest].secret);
    server.listener.send(server.latest, {});
    RUN_UNTIL(loop, !connection || calls.back() == "message");
    if (connection) {
      server.datagrams.clear();
      connection->open_channel(channel);
      connection->send_datagram({});
      RUN_UNTIL(loop, !server.datagrams.empty());
      server.port.send(channel, {});
      server.port.flush();
      RUN_UNTIL(loop, calls.back() == "datagram");
    }
    server.listener.close(server.latest);
    RUN_UNTIL(loop, !connection && server.listener.open_streams() == 0);
    EXPECT_EQ(calls.back(), fatal);
  }
}

TEST(StuckLookup, HoldsUpNeitherTheLoopNorItsDestruction) {
  std::promise<void> release;
  const Resolver stuck = [released = release.get_future().share()](const std::string&) {
    released.wait();
    return std::vector<IpAddress>{};
  };
  {
    EventLoop loop;
    const RigClient client{loop, {"game.test"}, {.connect_deadline = 10ms, .resolver = stuck}};
    RUN_UNTIL(loop, client.closed());
    EXPECT_THAT(client.farewell, HasSubstr("timed out"));
  }
  release.set_value();
}

}  // namespace
}  // namespace tutti
