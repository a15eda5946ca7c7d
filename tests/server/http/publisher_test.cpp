#include <csignal>
#include <future>

#include "protocol/link/server_sockets.hpp"
#include "server/http/web_client.hpp"
#include "server/records/publish_queue.hpp"
#include "tests/server/http/sites.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

std::unique_ptr<Publisher> publish_to(const Records& records, std::uint16_t port,
                                      std::string_view prefix = "") {
  return *Publisher::start(records.folder.path(),
                           fmt::format("http://127.0.0.1:{}{}", port, prefix));
}

// Serves https on 127.0.0.1, with a certificate for that address that it signed itself.
class SelfSignedSite {
 public:
  explicit SelfSignedSite(const std::string& certificate) {
    const std::string key = certificate + ".key";
    const Finished made = Process{
        {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
         "-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
         key, "-out",
         certificate}}.await_exit();
    EXPECT_EQ(made.status, 0) << made.err;
    server_.emplace(std::vector<std::string>{"openssl", "s_server", "-www", "-accept",
                                             "127.0.0.1:0", "-key", key, "-cert", certificate});
    url = "https://" + server_->await_line("ACCEPT ").substr(std::size("ACCEPT"));
  }

  std::string url;

 private:
  std::optional<Process> server_;
};

TEST(Publisher, WaitsToBeTrustedAndSendsTheLevelOnlyOnce) {
  ApiSite centre;
  std::atomic<int> bundles = 0;
  std::vector<Route> routes = api_routes(centre.context);
  for (Route& route : routes) {
    route.path = "/prefix" + route.path;
    route.answer = [&bundles, answer = route.answer](const WebRequest& request) {
      WebReply reply = answer(request);
      if (reply.status == HttpStatus::created && !read_replay(request.body)->packed_level.empty()) {
        ++bundles;
      }
      return reply;
    };
  }
  const auto web = serve_on_loopback(routes);
  Records edge;
  for (int i = 0; i < 3; ++i) edge.play({"one"}, Publish::yes);

  const auto publisher = publish_to(edge, web->port(), "/prefix/");
  ASSERT_TRUE(comes_true([&] { return publisher->counters().postponed > 0; }));
  EXPECT_FALSE(publisher->flush(0s));
  centre.trust(edge.key);
  EXPECT_TRUE(publisher->flush(2min));
  EXPECT_EQ(publisher->counters().published, 3U);
  EXPECT_EQ(centre.get("/api/v1/matches").json()["matches"].size(), 3U);
  EXPECT_EQ(bundles, 1);
}

TEST(Publisher, ForgetsAMatchOnlyOnATuttiServersOwnWord) {
  const std::vector<std::pair<WebReply, int>> left_after{
      {refusal(HttpStatus::unprocessable, "It does not verify."), 0},
      {refusal(HttpStatus::too_large, "The body is too large."), 0},
      {refusal(HttpStatus::unavailable, "Busy."), 1},
      {refusal(HttpStatus::not_implemented, "Too old."), 1},
      {{.status = HttpStatus::too_large, .body = "<h1>A proxy's limit</h1>"}, 1},
      {{.body = "<h1>Some other site</h1>"}, 1},
      {{.body = R"({"match": "another"})"}, 1},
      {{.body = std::string(1'000'000, ' ')}, 1}};
  for (const auto& [reply, left] : left_after) {
    const auto web = serve_on_loopback(
        {{"POST", "/api/v1/replays", [sent = reply](const WebRequest&) { return sent; }, 1 << 20}});
    Records edge;
    edge.play({"one"}, Publish::yes);
    auto publisher = publish_to(edge, web->port());
    const PublishCounters& counters = publisher->counters();
    ASSERT_TRUE(
        comes_true([&] { return counters.postponed + counters.refused + counters.published > 0; }));
    EXPECT_EQ(counters.published, 0U);
    publisher.reset();
    EXPECT_EQ(*publish_queue_size(edge.store), left) << reply.body.substr(0, 40);
  }
}

TEST(Publisher, StoppingAbandonsAHungRequestAndTheNextStartSendsTheMatch) {
  Records edge;
  const SignedMatch match = edge.play({"one"}, Publish::yes);
  const ServerSockets mute = *bind_server_sockets(IpAddress::parse("127.0.0.1"), 0);
  auto publisher = publish_to(edge, mute.port);
  Socket accepted;
  ASSERT_TRUE(comes_true([&] {
    accepted = Socket{accept(mute.stream.descriptor(), nullptr, nullptr)};
    return static_cast<bool>(accepted);
  }));
  // Left alone, the request would wait for two minutes.
  const auto stopping = std::async(std::launch::async, [&] { publisher.reset(); });
  ASSERT_EQ(stopping.wait_for(1min), std::future_status::ready);

  ApiSite centre;
  centre.trust(edge.key);
  EXPECT_TRUE(publish_to(edge, centre.web->port())->flush(2min));
  EXPECT_EQ(centre.get(match.path()).status, 200);
}

TEST(WebClient, RefusesWhatIsNoWebAddress) {
  for (const char* url : {"", "127.0.0.1", "ftp://127.0.0.1", "http://", "http://127.0.0.1:99999",
                          "http://me@127.0.0.1", "https://127.0.0.1/?a=b"}) {
    EXPECT_FALSE(WebClient::for_url(url)) << url;
  }
  EXPECT_TRUE(WebClient::for_url("https://[::1]:8443/tutti/"));
}

TEST(WebClient, SpeaksHttpsOnlyToAServerThatAnAuthorityVouchesFor) {
  std::signal(SIGPIPE, SIG_IGN);
  const ScratchFolder folder;
  const SelfSignedSite site{folder.path() / "site.pem"};
  const auto ask = [&] { return WebClient::for_url(site.url)->ask({"GET", "/", {}, 2min, {}}); };
  const Result<WebAnswer> doubted = ask();
  ASSERT_FALSE(doubted);
  EXPECT_EQ(doubted.error().message, "its certificate is not trusted");
  setenv("SSL_CERT_FILE", (folder.path() / "site.pem").c_str(), 1);
  const Result<WebAnswer> believed = ask();
  unsetenv("SSL_CERT_FILE");
  ASSERT_TRUE(believed) << believed.error().message;
  EXPECT_THAT(believed->body, testing::HasSubstr("s_server"));
}

}  // namespace
}  // namespace tutti
