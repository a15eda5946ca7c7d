#pragma once

#include "tests/support/process.hpp"

namespace tutti {

// A real server on a free port of 127.0.0.1, with a short countdown and its own folders. Unless
// `drain_limit_s` is set, a shutdown waits for no match.
class ServerUnderTest {
 public:
  using LevelTexts = std::vector<std::pair<std::string, std::string>>;  // JSON, by name.

  [[nodiscard]] std::uint16_t port() const { return port_; }
  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }
  [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }
  // The signing key that it started with.
  [[nodiscard]] const std::string& key() const { return key_; }
  [[nodiscard]] std::filesystem::path data() const { return folder_.path() / "data"; }
  [[nodiscard]] std::filesystem::path replays() const { return data() / "replays"; }

  // The command line of `tuttictl bots --json` for this server, or for a proxy before it.
  [[nodiscard]] std::vector<std::string> bots(const std::vector<std::string>& flags,
                                              std::optional<std::uint16_t> through = {}) const;
  // Runs `tuttictl admin` on it.
  [[nodiscard]] Finished admin(std::vector<std::string> arguments) const;

 protected:
  explicit ServerUnderTest(const LevelTexts& levels);
  ~ServerUnderTest() = default;

  // Each is KEY=VALUE.
  [[nodiscard]] std::vector<std::string> basic_settings() const;
  void has_started(std::uint16_t port, std::string key);

 private:
  ScratchFolder folder_;
  bool has_levels_;
  std::uint16_t port_ = 0;
  std::string key_;
};

// The program tutti-server.
class RunningServer : public ServerUnderTest {
 public:
  explicit RunningServer(const LevelTexts& levels = {}, const std::vector<std::string>& flags = {});

  // Kills it if it still runs, and starts it again on the same folders and new ports.
  void start();

  [[nodiscard]] std::uint16_t http_port() const { return http_port_; }
  [[nodiscard]] Process& process() { return *process_; }

 private:
  std::vector<std::string> command_;
  std::optional<Process> process_;
  std::uint16_t http_port_ = 0;
};

// A level in which one bar, placed at random, crosses the view again and again.
[[nodiscard]] std::string bar_level_json(int seconds);

}  // namespace tutti
