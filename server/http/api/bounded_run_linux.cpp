#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/http/api/bounded_run.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

void close_memory_file(std::FILE* file) { std::fclose(file); }
using MemoryFile = Owned<std::FILE, close_memory_file>;

MemoryFile memory_file_of(ByteView content) {
  MemoryFile file{fdopen(memfd_create("tutti", MFD_CLOEXEC), "w+")};
  if (!file || content.empty()) return file;
  if (std::fwrite(content.data(), content.size(), 1, file.get()) != 1) return nullptr;
  return std::fflush(file.get()) == 0 ? std::move(file) : nullptr;
}

std::string content_of(const MemoryFile& file) {
  const int descriptor = fileno(file.get());
  std::string content(std::max<off_t>(lseek(descriptor, 0, SEEK_END), 0), '\0');
  content.resize(std::max<ssize_t>(pread(descriptor, content.data(), content.size(), 0), 0));
  return content;
}

// Gives 0 or an errno.
int spawn_child(pid_t& child, std::vector<std::string>& command, int input, int output) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);  // Players' sockets.
  const int fault = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return fault;
}

void confine_child(pid_t child, const RunBounds& bounds) {
  const auto limit = [&](auto resource, rlim_t most) {
    const rlimit both{most, most};
    prlimit(child, resource, &both, nullptr);
  };
#ifndef TUTTI_SANITIZED  // A sanitizer reserves terabytes for itself.
  limit(RLIMIT_DATA, bounds.memory_bytes);
#endif
  limit(RLIMIT_CORE, 0);
  // This ends it even if we are killed first.
  limit(RLIMIT_CPU, std::chrono::ceil<std::chrono::seconds>(bounds.time).count() + 1);
  constexpr int kNiceness = 10;
  setpriority(PRIO_PROCESS, child, kNiceness);
}

}  // namespace

std::filesystem::path program_folder() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
}

Result<BoundedRun> run_bounded(std::vector<std::string> command, ByteView input,
                               const RunBounds& bounds, const std::stop_token& stop) {
  const auto deadline = std::chrono::steady_clock::now() + bounds.time;
  const MemoryFile in = memory_file_of(input);
  const MemoryFile out = memory_file_of({});
  pid_t child = 0;
  const int fault =
      in && out ? spawn_child(child, command, fileno(in.get()), fileno(out.get())) : ENOMEM;
  if (fault != 0) {
    return Error{
        fmt::format("cannot run {}: {}", command[0], std::generic_category().message(fault)),
        ErrorKind::unreadable};
  }
  confine_child(child, bounds);

  BoundedRun run;
  while (waitpid(child, nullptr, WNOHANG) == 0) {
    run.was_cut_short = stop.stop_requested() || std::chrono::steady_clock::now() >= deadline;
    if (run.was_cut_short) kill(child, SIGKILL);
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
  run.output = content_of(out);
  return run;
}

}  // namespace tutti
