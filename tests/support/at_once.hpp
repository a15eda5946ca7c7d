#pragma once

#include <array>
#include <functional>
#include <stdexcept>
#include <vector>

#ifdef _WIN32
#include <future>
#include <latch>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace tutti {

// Runs `work` in `count` child processes, which all start at the same moment and are each given
// their number. Gives how many of them returned true.
inline int succeed_at_once(int count, const std::function<bool(int)>& work) {
#ifdef _WIN32
  // It cannot fork, but its locks keep threads apart just as they do processes.
  std::latch gate{count};
  std::vector<std::future<bool>> threads;
  for (int number = 0; number < count; ++number) {
    threads.push_back(std::async(std::launch::async, [&, number] {
      gate.arrive_and_wait();
      return work(number);
    }));
  }
  return static_cast<int>(
      std::ranges::count_if(threads, [](auto& thread) { return thread.get(); }));
#else
  std::array<int, 2> gate{};
  if (::pipe(gate.data()) != 0) throw std::runtime_error("cannot make a pipe");
  std::vector<pid_t> children;
  for (int number = 0; number < count; ++number) {
    const pid_t child = ::fork();
    if (child > 0) children.push_back(child);
    if (child != 0) continue;
    ::close(gate[1]);
    char nothing = 0;
    ::_exit(::read(gate[0], &nothing, 1) == 0 && work(number) ? 0 : 1);
  }
  for (const int end : gate) ::close(end);
  int successes = 0;
  for (const pid_t child : children) {
    int status = -1;
    if (::waitpid(child, &status, 0) == child && status == 0) ++successes;
  }
  return successes;
#endif
}

}  // namespace tutti
