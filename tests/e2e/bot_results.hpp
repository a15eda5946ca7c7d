#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/running_server.hpp"

namespace tutti {

using nlohmann::json;

inline json players_of(Process& bots) {
  const Finished run = bots.await_exit();
  EXPECT_EQ(run.status, 0) << run.err;
  return json::parse(run.out).at("players");
}

inline std::vector<json> verdicts_of(const ServerUnderTest& server) {
  std::istringstream lines{
      run_program("tuttictl", {"verify", server.replays(), "--trust", server.key(), "--json"}).out};
  std::vector<json> verdicts;
  for (std::string line; std::getline(lines, line);) verdicts.push_back(json::parse(line));
  return verdicts;
}

}  // namespace tutti
