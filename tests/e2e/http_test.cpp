#include <csignal>

#include <gmock/gmock.h>

#include "shared/core/key_pair.hpp"
#include "shared/system/key_file.hpp"
#include "tests/server/http/raw_http.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

// A server that trusts one other, and that keeps its port and its records when it starts again.
class CentralServer {
 public:
  explicit CentralServer(const PublicKey& trusted) : trusted_(trusted) {
    start();
    stop();
  }

  void start() {
    process_.emplace(std::vector<std::string>{
        program_path("tutti-server"), "--bind", "127.0.0.1", "--port", "0", "--http-port",
        std::to_string(port_), "--data", data_.path(), "--set", "trusted_keys=" + trusted_.hex()});
    const std::string line = process_->await_line("listening port=");
    port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.find("http=") + 5)));
  }
  void stop() { process_.reset(); }

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] nlohmann::json matches() const {
    return http_get(port_, "/api/v1/matches").json()["matches"];
  }

 private:
  PublicKey trusted_;
  ScratchFolder data_;
  std::uint16_t port_ = 0;
  std::optional<Process> process_;
};

TEST(Publishing, ReachesACentreThatStartsLateAndRestartsEvenAsTheServerEnds) {
  const ScratchFolder secrets;
  const std::filesystem::path key_file = secrets.path() / "signing.key";
  const PublicKey key = load_or_create_key(key_file)->public_key();
  CentralServer centre{key};
  RunningServer edge{{{"bar", bar_level_json(1)}},
                     {"--set", "signing_key_file=" + key_file.string(), "--set",
                      fmt::format("publish_url=http://127.0.0.1:{}", centre.port())}};
  const auto play_until_queued = [&] {
    ASSERT_EQ(Process{edge.bots({"--level", "bar"})}.await_exit().status, 0);
    ASSERT_TRUE(comes_true([&] {
      return http_get(edge.http_port(), "/metrics").body.find("\ntutti_publish_queue_length 1\n") !=
             std::string::npos;
    }));
  };

  play_until_queued();
  edge.process().await_line("it cannot be reached");
  centre.start();
  edge.process().await_line("published match");
  ASSERT_EQ(centre.matches().size(), 1U);
  centre.stop();

  play_until_queued();
  edge.process().signal(SIGTERM);
  edge.process().await_line("publishing what is left");
  centre.start();
  EXPECT_EQ(edge.process().await_exit().status, 0);
  const nlohmann::json matches = centre.matches();
  ASSERT_EQ(matches.size(), 2U);

  // Someone who has only the centre's download can check it.
  const std::string path = "/api/v1/matches/" + matches[0]["id"].get<std::string>() + "/bundle";
  const std::string bundle = http_get(centre.port(), path).body;
  const Finished verified =
      run_program("tuttictl", {"verify", secrets.write("download", bundle), "--trust", key.hex()});
  EXPECT_EQ(verified.status, 0) << verified.out;
  EXPECT_EQ(http_post(centre.port(), "/api/v1/verify", bytes_of(bundle)).json()["verdict"],
            "witnessed");
}

TEST(Http, ADrainingServerIsHealthyButNotReady) {
  RunningServer server;
  server.process().await_line(fmt::format("http://127.0.0.1:{}/", server.http_port()));
  EXPECT_EQ(http_get(server.http_port(), "/readyz").status, 200);
  ASSERT_EQ(server.admin({"drain"}).status, 0);
  EXPECT_TRUE(comes_true([&] { return http_get(server.http_port(), "/readyz").status == 503; }));
  EXPECT_EQ(http_get(server.http_port(), "/healthz").status, 200);
}

TEST(Http, CanBeTurnedOffAndRefusesAPortThatIsTaken) {
  EXPECT_EQ((RunningServer{{}, {"--set", "http=false"}}.http_port()), 0);
  const RunningServer first;
  const ScratchFolder data;
  const std::string port = std::to_string(first.http_port());
  const Finished second = run_program("tutti-server", {"--bind", "127.0.0.1", "--port", "0",
                                                       "--data", data.path(), "--http-port", port});
  EXPECT_NE(second.status, 0);
  EXPECT_THAT(second.err, testing::AllOf(testing::HasSubstr("HTTP"), testing::HasSubstr(port)));
}

}  // namespace
}  // namespace tutti
