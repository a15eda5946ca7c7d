#include "tests/support/process.hpp"

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tutti {
namespace {

std::string content_of(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream{file}.rdbuf();
  return content.str();
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    const std::string prefix = change.substr(0, change.find('=')) + "=";
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
    if (change.starts_with(prefix)) entries.push_back(change);
  }
  return entries;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

bool poll_until(std::chrono::seconds limit, const auto& is_done) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return true;
}

}  // namespace

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& environment) {
  std::vector<std::string> words = command;
  std::vector<std::string> variables = environment_with(environment);
  const std::vector<char*> argv = c_strings(words);
  const std::vector<char*> envp = c_strings(variables);
  const std::filesystem::path out_file = output_.write("out", "");
  const std::filesystem::path err_file = output_.write("err", "");
  id_ = ::fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);  // A crashed test leaves no server behind.
  const auto redirect = [](const char* file, int flags, int target) {
    const int opened = ::open(file, flags | O_CLOEXEC);
    if (opened < 0 || ::dup2(opened, target) < 0) ::_exit(126);
  };
  redirect("/dev/null", O_RDONLY, STDIN_FILENO);
  redirect(out_file.c_str(), O_WRONLY, STDOUT_FILENO);
  redirect(err_file.c_str(), O_WRONLY, STDERR_FILENO);
  ::execvpe(argv[0], argv.data(), envp.data());
  ::_exit(127);
}

void Process::await(const std::string& complaint, const std::function<bool()>& holds) {
  poll_until(kPatience, [&] { return holds() || !is_running(); });
  if (!holds()) throw std::runtime_error(complaint + ":\n" + out() + err());
}

Process::~Process() {
  if (!is_running()) return;
  ::kill(id_, SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

bool Process::is_running() {
  int raw = 0;
  if (!status_ && ::waitpid(id_, &raw, WNOHANG) == id_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return !status_;
}

std::string Process::await_line(std::string_view part, std::chrono::seconds limit) {
  std::optional<std::string> found;
  poll_until(limit, [&] {
    const bool has_ended = !is_running();
    for (const std::string& output : {out(), err()}) {
      std::istringstream lines{output};
      for (std::string line; !found && std::getline(lines, line) && !lines.eof();) {
        if (line.find(part) != std::string::npos) found = line;
      }
    }
    return found || has_ended;
  });
  if (!found)
    throw std::runtime_error("no line holds '" + std::string{part} + "':\n" + out() + err());
  return *found;
}

Finished Process::await_exit(std::chrono::seconds limit) {
  if (!poll_until(limit, [&] { return !is_running(); })) {
    throw std::runtime_error("the process did not end:\n" + out() + err());
  }
  return {*status_, out(), err()};
}

void Process::signal(int number) const {
  if (!status_) ::kill(id_, number);
}

std::string Process::out() const { return content_of(output_.path() / "out"); }
std::string Process::err() const { return content_of(output_.path() / "err"); }

Finished run_program(std::string_view name, const std::vector<std::string>& arguments) {
  std::vector<std::string> command{program_path(name).string()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Process{command}.await_exit();
}

}  // namespace tutti
