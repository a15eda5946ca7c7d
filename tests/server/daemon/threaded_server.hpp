#pragma once

#include "server/host/server_status.hpp"
#include "tests/server/daemon/operator_rig.hpp"

namespace tutti {

// A server with its admin socket, on threads of the test's own process, where a sanitizer sees all
// of them. It has no HTTP.
class ThreadedServer : public ServerUnderTest {
 public:
  // `toml` is its settings file, and `assignments` are as for --set.
  explicit ThreadedServer(const LevelTexts& levels = {}, std::string_view toml = "",
                          const std::vector<std::string>& assignments = {});
  ~ThreadedServer();

  // Stops it if it runs, and starts it on the same folders and a new port.
  void start();
  // Cuts its matches short.
  void stop();
  // Waits for a shutdown that has been asked for.
  void await_end();
  [[nodiscard]] Finished reload(std::string_view toml) const;
  [[nodiscard]] ServerControl& control();

 private:
  struct Parts;

  std::vector<std::string> assignments_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tutti
