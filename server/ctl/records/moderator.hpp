#pragma once

#include "server/records/moderation.hpp"
#include "shared/system/command_line.hpp"
#include "shared/system/environment.hpp"

// What the commands that open a server's database have in common.
namespace tutti {

struct ModeratorFlags {
  std::string data;
  bool json = false;
  std::string subject;  // The positional argument, if there is one.
  bool is_paged = false;
  PageRange range;
  Author author;
};

class ModeratorCommand {
 public:
  using Work = std::function<Status(Store& store, const ModeratorFlags& flags)>;

  // Adds --data and --json.
  explicit ModeratorCommand(Command command);

  ModeratorCommand& subject(const std::string& name, const std::string& value,
                            const std::string& help);
  // Adds --limit and --offset.
  ModeratorCommand& paged();
  // Adds --reason, which is required, and --by.
  ModeratorCommand& deciding();
  // Makes a database where a folder has none, instead of refusing.
  ModeratorCommand& creating();
  void does(Work work);

 private:
  Command command_;
  std::shared_ptr<ModeratorFlags> flags_ = std::make_shared<ModeratorFlags>();
  bool creates_ = false;
};

// "90s", "30m", "12h" or "7d", in seconds.
Result<std::int64_t> parse_duration(std::string_view text);

}  // namespace tutti
