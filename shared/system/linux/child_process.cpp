#include "shared/system/child_process.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "shared/system/detail/descriptor.hpp"

namespace tutti {
namespace {

using os::Descriptor;

Descriptor memory_file() { return Descriptor{::memfd_create("tutti", MFD_CLOEXEC)}; }

bool pour(const ByteSource& source, const Descriptor& into) {
  if (!source) return true;
  for (ByteView piece = source(); !piece.empty(); piece = source()) {
    if (!os::write_all(into, piece)) return false;
  }
  return true;
}

std::string content_of(const Descriptor& file) {
  std::string content(std::max<off_t>(::lseek(file.number(), 0, SEEK_END), 0), '\0');
  content.resize(std::max<ssize_t>(::pread(file.number(), content.data(), content.size(), 0), 0));
  return content;
}

// `descriptors` become the child's first four, and it gets no others. Sets errno on failure.
bool spawn(pid_t& child, std::vector<std::string>& command, const std::array<int, 4>& descriptors) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int next = 0;
  for (const int descriptor : descriptors)
    posix_spawn_file_actions_adddup2(&actions, descriptor, next++);
  posix_spawn_file_actions_addclosefrom_np(&actions, next);
  const int fault = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = fault;
  return fault == 0;
}

void confine(pid_t child, const ChildBounds& bounds) {
  const auto limit = [&](auto resource, rlim_t most) {
    const rlimit both{most, most};
    ::prlimit(child, resource, &both, nullptr);
  };
#ifndef TUTTI_SANITIZED  // A sanitizer reserves terabytes for itself.
  limit(RLIMIT_DATA, bounds.memory_bytes);
#endif
  limit(RLIMIT_CORE, 0);
  // This ends it even if we are killed first.
  limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(bounds.time).count() + 1);
  constexpr int kNiceness = 10;
  ::setpriority(PRIO_PROCESS, child, kNiceness);
}

ChildOutcome await_child(pid_t child, const std::optional<ChildBounds>& bounds) {
  const auto started = std::chrono::steady_clock::now();
  ChildOutcome outcome;
  int status = -1;
  while (::waitpid(child, &status, WNOHANG) == 0) {
    outcome.was_cut_short = bounds && (bounds->stop.stop_requested() ||
                                       std::chrono::steady_clock::now() - started >= bounds->time);
    if (outcome.was_cut_short) ::kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
  outcome.succeeded = status == 0;
  return outcome;
}

}  // namespace

const std::string_view kChildFile = "/dev/fd/3";

Result<ChildOutcome> run_child(ChildPlan plan) {
  const auto failure = [&] {
    const int cause = errno;
    return Error{
        fmt::format("cannot run {}: {}", plan.command[0], std::generic_category().message(cause)),
        cause == ENOENT ? ErrorKind::unreadable : ErrorKind::refused};
  };
  const Descriptor file = memory_file();
  const Descriptor output = memory_file();
  const Descriptor errors = memory_file();
  std::array<int, 2> ends{};
  if (!pour(plan.file, file) || ::pipe2(ends.data(), O_CLOEXEC) != 0) return failure();

  pid_t child = 0;
  std::optional<Descriptor> input{ends[1]};
  if (const Descriptor its_input{ends[0]};
      !spawn(child, plan.command, {ends[0], output.number(), errors.number(), file.number()})) {
    return failure();
  }
  if (plan.bounds) confine(child, *plan.bounds);
  std::signal(SIGPIPE, SIG_IGN);  // If the child ends early, its own words say why.
  const bool took_all = pour(plan.input, *input);
  input.reset();

  ChildOutcome outcome = await_child(child, plan.bounds);
  outcome.succeeded = outcome.succeeded && took_all;
  outcome.output = content_of(output);
  outcome.errors = content_of(errors);
  return outcome;
}

}  // namespace tutti
