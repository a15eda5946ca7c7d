#include "shared/system/thread_priority.hpp"

#include <cstdint>

#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tutti {
namespace {

// The kernel's sched_attr, which older C libraries lack and newer ones would clash with.
struct SchedulingRequest {
  std::uint32_t size = sizeof(SchedulingRequest);
  std::uint32_t policy = SCHED_OTHER;
  std::uint64_t flags = 0;
  std::int32_t niceness = 0;
  std::uint32_t priority = 0;
  std::uint64_t turn_nanoseconds = 0;  // Heeded since Linux 6.12.
  std::uint64_t deadline = 0;
  std::uint64_t period = 0;
};

constexpr std::uint64_t kUsualTurn = 0;

void ask_for_turns(std::uint64_t nanoseconds) {
  if (::sched_getscheduler(0) != SCHED_OTHER) return;  // The operator's choice stands.
  // On Linux, niceness belongs to the thread.
  const SchedulingRequest request{.niceness = ::getpriority(PRIO_PROCESS, 0),
                                  .turn_nanoseconds = nanoseconds};
  ::syscall(SYS_sched_setattr, 0, &request, 0);
}

}  // namespace

void wake_promptly() { ask_for_turns(500'000); }

void give_way_to_ticks() {
  constexpr int kStep = 10;  // A ninth of the weight.
  ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + kStep);
  // A thread that has inherited short turns would not be interrupted by one that asks for them.
  ask_for_turns(kUsualTurn);
}

}  // namespace tutti
