#pragma once

#include <array>
#include <functional>
#include <stdexcept>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

namespace tutti {

// Runs `work` in `count` child processes, which all start at the same moment and are each given
// their number. Gives how many of them returned true.
inline int succeed_at_once(int count, const std::function<bool(int)>& work) {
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
}

}  // namespace tutti
