#include <openssl/ssl.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include "shared/core/c_library.hpp"
#include "tests/protocol/link/rig.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

struct Listener : testing::Test {
  void start(const ListenerLimits& limits = {}) { server.emplace(loop, limits); }
  Socket stalled_peer() { return raw_socket(SOCK_STREAM, server->sockets.port); }
  const ListenerCounters& counters() { return server->listener.counters(); }

  // Runs until the server has let it in or hung up.
  RigClient& join(const KeyPair& keys = KeyPair::generate(), const ConnectOptions& options = {}) {
    const StreamId before = server->latest;
    clients.push_back(std::make_unique<RigClient>(loop, server->at(), options, keys));
    RigClient& client = *clients.back();
    EXPECT_TRUE(run_until(loop, [&] { return server->latest != before || client.closed(); }));
    return client;
  }

  // A client whose loop stops once it is in.
  void join_and_freeze() {
    frozen.emplace(frozen_loop, server->at());
    RUN_UNTIL(loop, (frozen_loop.poll(), !server->peers.empty()));
  }

  EventLoop loop;
  EventLoop frozen_loop;
  std::optional<RigServer> server;
  std::vector<std::unique_ptr<RigClient>> clients;
  std::optional<RigClient> frozen;
};

TEST_F(Listener, LearnsEachPeersKeyAndAddressAndSharesAFreshSecret) {
  start();
  const RigClient& client = join();
  const StreamPeer first = server->peers[server->latest];
  EXPECT_EQ(first.key, client.keys.public_key());
  EXPECT_EQ(first.address, ip("127.0.0.1"));
  EXPECT_EQ(client.server_key, server->keys.public_key());
  join(client.keys);
  EXPECT_NE(server->peers[server->latest].secret, first.secret);
}

TEST_F(Listener, CarriesMessagesWholeAndInOrderFromEmptyToTheLimit) {
  start();
  RigClient& client = join();
  const Texts texts{"one", "", std::string(StreamLimits{}.max_message_bytes, 'x'), "two"};
  for (const std::string& text : texts) {
    client.connection.send(bytes_of(text));
    server->listener.send(server->latest, bytes_of(text));
  }
  EXPECT_GT(server->listener.queued_bytes(server->latest), texts[2].size());
  RUN_UNTIL(loop, client.messages == texts && server->messages == texts && server->drains > 0);
  EXPECT_EQ(server->drains, 1);
  EXPECT_EQ(server->listener.queued_bytes(server->latest), 0);
}

TEST_F(Listener, FlushesBeforeClosingWhileThePeerStillTalksAndReportsItOnceLater) {
  start();
  RigClient& client = join();
  const Texts texts(20, std::string(100'000, 'x'));
  for (const std::string& text : texts) server->listener.send(server->latest, bytes_of(text));
  server->listener.close(server->latest);
  server->listener.close(server->latest);
  server->listener.send(server->latest, bytes_of("too late"));
  EXPECT_EQ(server->closes, Texts{});

  RUN_UNTIL(loop, (client.connection.send(bytes_of("hi")), client.closed()));
  RUN_UNTIL(loop, server->listener.open_streams() == 0);
  EXPECT_TRUE(client.messages == texts);
  EXPECT_THAT(client.farewell, testing::EndsWith("closed the connection."));
  EXPECT_EQ(server->messages, Texts{});
  EXPECT_EQ(server->closes, Texts{"closed_here"});
}

TEST_F(Listener, StopsWaitingForAClosedPeerThatNeverAnswers) {
  start({.stream = {.flush_deadline = 10ms}});
  join_and_freeze();
  server->listener.close(server->latest);
  RUN_UNTIL(loop, server->closes == Texts{"closed_here"});
}

TEST_F(Listener, DropsAPeerThatAnnouncesTooLargeAMessage) {
  start({.stream = {.max_message_bytes = 100}});
  join().connection.send(Bytes(101));
  RUN_UNTIL(loop, server->closes == Texts{"message_too_large"});
  EXPECT_EQ(counters().messages_too_large, 1);
  EXPECT_EQ(server->messages, Texts{});
}

TEST_F(Listener, DropsASlowReaderAndNobodyElse) {
  start({.stream = {.max_queued_bytes = 500'000}});
  join_and_freeze();
  const StreamId slow = server->latest;
  const RigClient& other = join();
  const Bytes chunk(100'000);
  for (int i = 0; i < 1000 && server->closes.empty(); ++i) {
    server->listener.send(slow, chunk);
    ASSERT_EQ(server->closes, Texts{});
    ASSERT_LE(server->listener.queued_bytes(slow), 500'000);
    loop.poll();
  }
  EXPECT_EQ(server->closes, Texts{"slow_reader"});
  server->listener.send(server->latest, bytes_of("still here"));
  RUN_UNTIL(loop, other.messages == Texts{"still here"});
}

TEST_F(Listener, HangsUpOnGarbageAndServesTheNextPeer) {
  start();
  const Socket browser = stalled_peer();
  send_raw(browser, bytes_of("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"));
  RUN_UNTIL(loop, is_hung_up(browser));
  EXPECT_EQ(counters().handshakes_failed, 1);
  EXPECT_FALSE(join().closed());
  EXPECT_EQ(server->closes, Texts{});
}

TEST_F(Listener, RefusesTlsWithoutAKey) {
  start();
  const Socket raw = stalled_peer();
  never_block(raw.descriptor());
  const Owned<SSL_CTX, SSL_CTX_free> context{SSL_CTX_new(TLS_client_method())};
  const Owned<SSL, SSL_free> anonymous{SSL_new(context.get())};
  SSL_set_fd(anonymous.get(), raw.descriptor());
  RUN_UNTIL(loop, SSL_connect(anonymous.get()) == 1);
  RUN_UNTIL(loop, counters().handshakes_failed == 1);
  EXPECT_EQ(counters().opened, 0);
}

void give_a_certificate(SSL* connection) {
  const Owned<EVP_PKEY, EVP_PKEY_free> key{EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519")};
  const Owned<X509, X509_free> certificate{X509_new()};
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), 0);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 60);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), nullptr);
  ASSERT_EQ(SSL_use_cert_and_key(connection, certificate.get(), key.get(), nullptr, 1), 1);
}

TEST_F(Listener, FramesMessagesAndDerivesItsSecretAsProtocolVersion1Does) {
  start();
  const Socket raw = stalled_peer();
  never_block(raw.descriptor());
  const Owned<SSL_CTX, SSL_CTX_free> context{SSL_CTX_new(TLS_client_method())};
  const Owned<SSL, SSL_free> peer{SSL_new(context.get())};
  give_a_certificate(peer.get());
  SSL_set_fd(peer.get(), raw.descriptor());
  RUN_UNTIL(loop, SSL_connect(peer.get()) == 1);
  ASSERT_EQ(SSL_write(peer.get(), "\2\0\0\0hi", 6), 6);
  RUN_UNTIL(loop, server->messages == Texts{"hi"});

  constexpr std::string_view kLabel = "EXPORTER-tutti-link";
  LinkSecret secret;
  SSL_export_keying_material(peer.get(), secret.bytes.data(), 32, kLabel.data(), kLabel.size(),
                             nullptr, 0, 0);
  EXPECT_EQ(server->peers[server->latest].secret, secret);
}

TEST_F(Listener, HangsUpOnAStalledHandshake) {
  start({.stream = {.handshake_deadline = 10ms}});
  const Socket stalled = stalled_peer();
  RUN_UNTIL(loop, is_hung_up(stalled));
  EXPECT_EQ(counters().handshakes_timed_out, 1);
}

TEST_F(Listener, LetsAPlayerDisplaceTheOldestStalledHandshake) {
  start({.max_pending_handshakes = 2, .handshake_grace = 10ms});
  const Socket oldest = stalled_peer();
  const Socket newer = stalled_peer();
  EXPECT_FALSE(join().closed());
  EXPECT_TRUE(is_hung_up(oldest));
  EXPECT_FALSE(is_hung_up(newer));
  EXPECT_EQ(counters().handshakes_displaced, 1);
}

TEST_F(Listener, MakesACrowdWaitRatherThanDisplaceEachOther) {
  start({.max_pending_handshakes = 2, .handshake_grace = 1h});
  for (int i = 0; i < 6; ++i) clients.push_back(std::make_unique<RigClient>(loop, server->at()));
  RUN_UNTIL(loop, server->listener.open_streams() == 6);
}

TEST_F(Listener, LimitsTheHandshakesOfOneAddress) {
  start({.max_pending_handshakes_per_address = 1, .exempt_loopback = false});
  const Socket first = stalled_peer();
  const Socket second = stalled_peer();
  RUN_UNTIL(loop, is_hung_up(second));
  EXPECT_FALSE(is_hung_up(first));
  EXPECT_EQ(counters().refused_address_full, 1);
}

TEST_F(Listener, ExemptsLoopbackFromPerAddressLimits) {
  start({.max_connections_per_address = 1, .max_pending_handshakes_per_address = 1});
  const Socket stalled = stalled_peer();
  EXPECT_FALSE(join().closed());
  EXPECT_FALSE(join().closed());
}

TEST_F(Listener, RefusesAStrangerWhenFullUntilSomeoneLeaves) {
  start({.max_connections = 1});
  RigClient& player = join();
  EXPECT_THAT(join().farewell, testing::HasSubstr("may be full"));
  EXPECT_EQ(counters().refused_server_full, 1);

  player.connection.close();
  RUN_UNTIL(loop, server->closes == Texts{"closed_by_peer"});
  EXPECT_FALSE(join().closed());
}

TEST_F(Listener, LetsAPlayerReconnectAtEveryLimitButNotWithoutEnd) {
  start({.max_connections = 1, .max_connections_per_address = 1, .exempt_loopback = false});
  const KeyPair keys = join().keys;
  EXPECT_TRUE(join().closed());
  EXPECT_FALSE(join(keys).closed());
  EXPECT_FALSE(join(keys).closed());
  EXPECT_TRUE(join(keys).closed());
  EXPECT_EQ(counters().refused_address_full, 2);
}

#ifndef _WIN32
TEST_F(Listener, NeitherSpinsNorGivesUpWhenOutOfDescriptors) {
  start();
  const Socket waiting = stalled_peer();
  rlimit plenty{};
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &plenty), 0);
  const rlimit none{0, plenty.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &none), 0);
  loop.run_for(120ms);
  const bool noticed = run_until(loop, [&] { return counters().accept_errors > 0; });
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &plenty), 0);

  EXPECT_TRUE(noticed);
  EXPECT_LT(counters().accept_errors, 10);
  EXPECT_FALSE(join().closed());
}
#endif

TEST_F(Listener, MayBeDestroyedFromItsOwnCallback) {
  ServerSockets sockets = *bind_server_sockets(ip("127.0.0.1"), 0);
  std::optional<StreamListener> listener;
  int calls = 0;
  listener.emplace(loop, std::move(sockets.stream), KeyPair::generate(), ListenerLimits{},
                   StreamListener::Callbacks{.on_message = [&](StreamId, ByteView) {
                     listener.reset();
                     ++calls;
                   }});
  RigClient client{loop, {"127.0.0.1", sockets.port}};
  RUN_UNTIL(loop, client.opened());
  client.connection.send(bytes_of("one"));
  client.connection.send(bytes_of("two"));
  RUN_UNTIL(loop, client.closed());
  EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace tutti
