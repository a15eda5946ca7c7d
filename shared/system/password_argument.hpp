#pragma once

#include "shared/system/command_line.hpp"

namespace tutti {

// The flags --password-file and --password. It must outlive the run.
class PasswordArgument {
 public:
  void add_to(Command& command);

  [[nodiscard]] bool is_given() const { return file_ || !text_.empty(); }
  // Empty if neither flag was given. The file may be a pipe.
  Result<std::string> read(std::size_t max_bytes) const;

 private:
  std::optional<std::string> file_;
  std::string text_;
};

}  // namespace tutti
