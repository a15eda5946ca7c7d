#include "tests/support/running_server.hpp"

#include <fmt/core.h>

namespace tutti {

RunningServer::RunningServer(const std::vector<std::pair<std::string, std::string>>& levels,
                             const std::vector<std::string>& flags) {
  std::vector<std::string> command{program_path("tutti-server"),
                                   "--port",
                                   "0",
                                   "--data",
                                   data(),
                                   "--set",
                                   "bind=127.0.0.1",
                                   "--set",
                                   "countdown_ms=1000",
                                   "--set",
                                   "http_port=0",
                                   "--set",
                                   "drain_limit_s=0"};
  for (const auto& [name, json] : levels) folder_.write("levels/" + name + ".json", json);
  if (!levels.empty()) command.insert(command.end(), {"--levels", folder_.path() / "levels"});
  command.insert(command.end(), flags.begin(), flags.end());
  command_ = std::move(command);
  start();
}

void RunningServer::start() {
  const std::string line = process_.emplace(command_).await_line("listening port=");
  http_port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.find("http=") + 5)));
  port_ = static_cast<std::uint16_t>(std::stoi(line.substr(line.find('=') + 1)));
  key_ = line.substr(line.rfind('=') + 1);
}

std::vector<std::string> RunningServer::bots(const std::vector<std::string>& flags,
                                             std::optional<std::uint16_t> through) const {
  std::vector<std::string> command{program_path("tuttictl"), "bots", "--json", "--connect",
                                   fmt::format("127.0.0.1:{}", through.value_or(port_))};
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

Finished RunningServer::admin(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"admin", "--data", data()});
  return run_program("tuttictl", arguments);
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
