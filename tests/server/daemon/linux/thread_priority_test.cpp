#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "tests/support/running_server.hpp"

namespace tutti {
namespace {

std::vector<int> niceness_of_threads(pid_t process) {
  std::vector<int> all;
  for (const auto& task :
       std::filesystem::directory_iterator{fmt::format("/proc/{}/task", process)}) {
    all.push_back(::getpriority(PRIO_PROCESS, std::stoi(task.path().filename())));
  }
  return all;
}

TEST(ThreadPriority, TheLobbyGivesWayAndTheTickThreadsKeepTheirStanding) {
  const int own = ::getpriority(PRIO_PROCESS, 0);
  if (own == PRIO_MAX - 1) GTEST_SKIP() << "nothing can be nicer than this test already is";
  constexpr int kTickThreads = 12;  // More than all the others.
  RunningServer server{{}, {"--set", fmt::format("tick_threads={}", kTickThreads)}};
  const pid_t process = server.process().id();
  EXPECT_GT(::getpriority(PRIO_PROCESS, process), own);
  EXPECT_GE(std::ranges::count(niceness_of_threads(process), own), kTickThreads);
}

}  // namespace
}  // namespace tutti
