#include "shared/system/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/core/version.hpp"
#include "shared/system/process_start.hpp"
#include "shared/system/typed_path.hpp"

namespace tutti {
namespace {

ErrorListener& error_listener() {
  static ErrorListener listener;
  return listener;
}

bool is_positional(const std::string& name) { return !name.starts_with('-'); }

// CLI11 would read "010" as eight.
int whole_in_range(const std::string& name, const std::string& text, WholeRange range) {
  const std::optional<std::int64_t> value = parse_whole(text);
  if (!value || *value < range.min || *value > range.max) {
    throw CLI::ValidationError(fmt::format("{} takes a whole number from {} to {}, not '{}'", name,
                                           range.min, range.max, printable(text)));
  }
  return static_cast<int>(*value);
}

void add_whole(CLI::App& app, const std::string& name, WholeRange range, auto& target,
               const std::string& help) {
  const auto store = [name, range, &target](const std::string& text) {
    target = whole_in_range(name, text, range);
  };
  app.add_option_function<std::string>(name, store, help)->type_name("N");
}

}  // namespace

void listen_for_errors(ErrorListener listener) { error_listener() = std::move(listener); }

ExitStatus report(const Error& error) {
  fmt::print(stderr, "error: {}\n", error.message);
  if (error_listener()) error_listener()(error.message);
  const bool is_usage = error.kind == ErrorKind::unreadable || error.kind == ErrorKind::usage;
  return is_usage ? ExitStatus::usage : ExitStatus::failed;
}

Command Command::subcommand(const std::string& name, const std::string& summary,
                            const std::string& heading) {
  return {*app_->add_subcommand(name, summary)->group(heading)->footer(""), *chosen_};
}

void Command::examples(const std::vector<std::string>& lines) {
  std::string footer = "Examples:";
  for (const std::string& line : lines) footer += "\n  " + line;
  app_->footer(footer);
}

void Command::action(Action action) {
  // CLI11 calls a subcommand back before its parent, so the first to ask is the innermost.
  app_->callback([chosen = chosen_, action = std::move(action)] {
    if (!*chosen) *chosen = action;
  });
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void Command::option(const std::string& name, const std::string& value, std::string& target,
                     const std::string& help) {
  app_->add_option(name, target, help)->type_name(value)->required(is_positional(name));
}

void Command::option(const std::string& name, const std::string& value,
                     std::optional<std::string>& target, const std::string& help) {
  const auto store = [&target](const std::string& text) { target = text; };
  app_->add_option_function<std::string>(name, store, help)->type_name(value);
}

void Command::option(const std::string& name, const std::string& value,
                     std::vector<std::string>& target, const std::string& help) {
  // A repeated option takes one value each time, so that it never swallows a positional.
  app_->add_option(name, target, help)
      ->type_name(value)
      ->required(is_positional(name))
      ->allow_extra_args(is_positional(name));
}

void Command::option(const std::string& name, std::optional<double>& target,
                     const std::string& help) {
  const auto store = [name, &target](const double& value) {
    if (!std::isfinite(value)) throw CLI::ValidationError(name + " takes a finite number");
    target = value;
  };
  app_->add_option_function<double>(name, store, help)->type_name("X");
}

void Command::option(const std::string& name, WholeRange range, int& target,
                     const std::string& help) {
  add_whole(*app_, name, range, target, help);
}

void Command::option(const std::string& name, WholeRange range, std::optional<int>& target,
                     const std::string& help) {
  add_whole(*app_, name, range, target, help);
}

void Command::path_option(const std::string& name, const std::string& value, std::string& target,
                          const std::string& help) {
  const auto store = [&target](const std::string& text) {
    const Result<std::filesystem::path> path = path_as_typed(text);
    if (!path) throw CLI::ValidationError(path.error().message);
    target = path->string();
  };
  app_->add_option_function<std::string>(name, store, help)
      ->type_name(value)
      ->required(is_positional(name));
}

void Command::require(const std::string& name) { app_->get_option(name)->required(); }

void Command::exclude(const std::string& name, const std::string& other) {
  app_->get_option(name)->excludes(app_->get_option(other));
}

CommandLine::CommandLine(const std::string& program, const std::string& summary)
    : app_(std::make_unique<CLI::App>(summary, program)) {
  app_->set_version_flag(
      "--version", fmt::format("{} {} (rules {})", program, program_version(), kRulesVersion));
  app_->require_subcommand(0, 1);
  app_->allow_windows_style_options(false);  // A word that begins with a slash is a path.
}

CommandLine::~CommandLine() = default;

Command CommandLine::root() { return {*app_, chosen_}; }

int CommandLine::run(int argc, const char* const* argv) {
  try {
    std::vector<std::string> words = start_process(argc, argv);
    // CLI11 takes them from the back, and without the program's name.
    app_->parse(std::vector<std::string>{words.rbegin(), words.rend() - (words.empty() ? 0 : 1)});
    if (chosen_) return static_cast<int>(chosen_());
    fmt::print(stderr, "{}", app_->help());
    return static_cast<int>(ExitStatus::usage);
  } catch (const CLI::ParseError& error) {
    if (app_->exit(error) == 0) return static_cast<int>(ExitStatus::fine);
    if (error_listener()) error_listener()(error.what());
    return static_cast<int>(ExitStatus::usage);
  } catch (const std::exception& error) {
    return static_cast<int>(report({error.what()}));
  }
}

}  // namespace tutti
