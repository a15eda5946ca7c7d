#include "tests/support/running_server.hpp"

#include <fmt/format.h>

namespace tutti {

ServerUnderTest::ServerUnderTest(const LevelTexts& levels) : has_levels_(!levels.empty()) {
  for (const auto& [name, json] : levels) folder_.write("levels/" + name + ".json", json);
}

std::vector<std::string> ServerUnderTest::basic_settings() const {
  std::vector<std::string> settings{"bind=127.0.0.1",  "port=0",
                                    "http_port=0",     "countdown_ms=1000",
                                    "drain_limit_s=0", "data=" + data().string()};
  if (has_levels_) {
    settings.push_back("levels=" + (folder_.path() / "levels").string());
    settings.emplace_back("builtin_levels=false");  // Making their songs is most of a start.
  }
  return settings;
}

void ServerUnderTest::has_started(std::uint16_t port, std::string key) {
  port_ = port;
  key_ = std::move(key);
}

std::vector<std::string> ServerUnderTest::bots(const std::vector<std::string>& flags,
                                               std::optional<std::uint16_t> through) const {
  std::vector<std::string> command{program_path("tuttictl"), "bots", "--json", "--connect",
                                   fmt::format("127.0.0.1:{}", through.value_or(port_))};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

Finished ServerUnderTest::admin(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"admin", "--data", data()});
  return run_program("tuttictl", arguments);
}

RunningServer::RunningServer(const LevelTexts& levels, const std::vector<std::string>& flags)
    : ServerUnderTest(levels), command_{program_path("tutti-server")} {
  for (const std::string& setting : basic_settings())
    command_.insert(command_.end(), {"--set", setting});
  command_.insert(command_.end(), flags.begin(), flags.end());
  start();
}

void RunningServer::start() {
  const std::string line = process_.emplace(command_).await_line("listening port=");
  http_port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.find("http=") + 5)));
  has_started(static_cast<std::uint16_t>(std::stoi(line.substr(line.find('=') + 1))),
              line.substr(line.rfind('=') + 1));
}

std::string bar_level_json(int seconds) {
  std::string keys;
  for (int second = 0; second <= seconds; ++second) {
    keys += fmt::format(R"({{"frame": {0}, "value": {{"rect": [[{1}, -3], [{1}, 3]]}}}},)",
                        60 * second, second % 2 == 0 ? -9 : 9);
  }
  return fmt::format(R"({{"tutti": 1, "length": {}, "objects": [
    {{"collider": "square", "size": [0.5, 4], "color": "#ff3366", "position": [{}]}}]}})",
                     60 * seconds, keys);
}

}  // namespace tutti
