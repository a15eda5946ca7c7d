#pragma once

#include <map>

#include "shared/system/command_line.hpp"

namespace tutti {

// tuttictl is a set of subcommands: levels/ for authors, matches/ for playing and verifying, and
// records/ for moderators and operators. Each is named in main.cpp, and defines one of these:
//   const Subcommand kCheckCommand{"check", "Reports a level's faults.", describe_check};
class Subcommand {
 public:
  // Adds the command's options, examples and action.
  using Describe = void (*)(Command command);

  struct Group {
    std::string heading;
    std::vector<std::string> names;
  };

  Subcommand(const std::string& name, std::string summary, Describe describe)
      : summary_(std::move(summary)), describe_(describe) {
    all()[name] = this;
  }

  // Every subcommand must be in one of the groups.
  static void add_all(Command root, const std::vector<Group>& groups) {
    for (const Group& group : groups) {
      for (const std::string& name : group.names) {
        const Subcommand& entry = *all().extract(name).mapped();
        entry.describe_(root.subcommand(name, entry.summary_, group.heading));
      }
    }
    assert(all().empty());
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
