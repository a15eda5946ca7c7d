#pragma once

#include "tests/support/network_lab.hpp"
#include "tests/support/virtual_display.hpp"

namespace tutti {

// The value of NAME=VALUE in one of our programs' lines for scripts.
inline std::string field_of(const std::string& line, const std::string& name) {
  const std::size_t start = line.find(name + "=") + name.size() + 1;
  return line.substr(start, line.find(' ', start) - start);
}

// The real game in a window, which says what it shows.
class RunningGame : public Process {
 public:
  // It is bound to loopback, so that no search and no request to a router leaves this machine.
  RunningGame(const VirtualDisplay& display, const std::vector<std::string>& flags,
              std::vector<std::string> environment = {})
      : Process(command_of({program_path("tutti"), "--bind", "127.0.0.1"}, flags),
                on(display, std::move(environment))) {}
  RunningGame(const VirtualDisplay& display, const LabHost& host,
              const std::vector<std::string>& program, const std::vector<std::string>& flags)
      : Process(host.command(command_of(program, flags)), display.environment()) {}

  // Waits until the latest screen that it has reported is that one.
  void await_screen(const std::string& screen) {
    await("it never showed '" + screen + "'", [&] {
      const std::string said = out();
      const std::size_t latest = said.rfind("screen ");
      return latest != std::string::npos &&
             said.substr(latest).starts_with("screen " + screen + "\n");
    });
  }

 private:
  static std::vector<std::string> on(const VirtualDisplay& display,
                                     std::vector<std::string> environment) {
    environment.push_back("DISPLAY=" + display.name());
    return environment;
  }

  static std::vector<std::string> command_of(std::vector<std::string> program,
                                             const std::vector<std::string>& flags) {
    program.emplace_back("--report-screens");
    program.insert(program.end(), flags.begin(), flags.end());
    return program;
  }
};

}  // namespace tutti
