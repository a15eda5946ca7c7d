#pragma once

#include <map>

#include "protocol/terminal/command_line.hpp"

namespace tutti {

// A subcommand is one file, which defines one of these:
//   const Subcommand kCheckCommand{"check", "Reports a level's faults.", describe_check};
class Subcommand {
 public:
  // Adds the command's options, examples and action.
  using Describe = void (*)(Command command);

  Subcommand(const std::string& name, std::string summary, Describe describe)
      : summary_(std::move(summary)), describe_(describe) {
    all()[name] = this;
  }

  static void add_all(Command root) {
    for (const auto& [name, entry] : all())
      entry->describe_(root.subcommand(name, entry->summary_));
  }

 private:
  static std::map<std::string, const Subcommand*>& all() {
    static std::map<std::string, const Subcommand*> by_name;
    return by_name;
  }

  std::string summary_;
  Describe describe_;
};

}  // namespace tutti
