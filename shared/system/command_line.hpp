#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/core/result.hpp"

namespace CLI {
class App;
}

namespace tutti {

enum class ExitStatus { fine = 0, failed = 1, usage = 2 };

// Prints the error on standard error and gives the status that goes with it.
ExitStatus report(const Error& error);

// It hears every error that is reported, and every fault in the command line, after they are
// printed.
using ErrorListener = std::function<void(const std::string& message)>;
void listen_for_errors(ErrorListener listener);

struct WholeRange {
  std::int64_t min = 0;
  std::int64_t max = 0;
};

// A program or one of its subcommands. It hides CLI11, whose header costs seconds for each file.
// A name without dashes is positional, and required. Targets must outlive the run.
class Command {
 public:
  using Action = std::function<ExitStatus()>;

  // The help lists it under `heading`.
  Command subcommand(const std::string& name, const std::string& summary,
                     const std::string& heading = "Subcommands");
  void examples(const std::vector<std::string>& lines);
  void action(Action action);

  void flag(const std::string& name, bool& target, const std::string& help);
  // `value` is the word that stands for the value in the help, such as "FILE".
  void option(const std::string& name, const std::string& value, std::string& target,
              const std::string& help);
  void option(const std::string& name, const std::string& value, std::optional<std::string>& target,
              const std::string& help);
  void option(const std::string& name, const std::string& value, std::vector<std::string>& target,
              const std::string& help);
  void option(const std::string& name, std::optional<double>& target, const std::string& help);
  void option(const std::string& name, WholeRange range, int& target, const std::string& help);
  void option(const std::string& name, WholeRange range, std::optional<int>& target,
              const std::string& help);
  // Reads the value with path_as_typed. `target` keeps its text if the option is not given.
  void path_option(const std::string& name, const std::string& value, std::string& target,
                   const std::string& help);
  void require(const std::string& name);
  void exclude(const std::string& name, const std::string& other);

 private:
  friend class CommandLine;
  Command(CLI::App& app, Action& chosen) : app_(&app), chosen_(&chosen) {}

  CLI::App* app_;
  Action* chosen_;
};

class CommandLine {
 public:
  CommandLine(const std::string& program, const std::string& summary);
  ~CommandLine();

  Command root();
  // Runs the action of the innermost command that was named, and gives the exit status.
  int run(int argc, const char* const* argv);

 private:
  std::unique_ptr<CLI::App> app_;
  Command::Action chosen_;
};

}  // namespace tutti
