#include "protocol/terminal/password_argument.hpp"

#include "protocol/messages/messages.hpp"
#include "shared/core/password_file.hpp"

namespace tutti {

void PasswordArgument::add_to(Command& command) {
  command.option("--password-file", "FILE", file_, "Holds the server's or the room's password");
  command.option("--password", "TEXT", text_, "Other users can see it; use --password-file");
  command.exclude("--password", "--password-file");
}

Result<std::string> PasswordArgument::read() const {
  if (!file_) return text_;
  return read_password_file(*file_, kMaxLabelBytes);
}

}  // namespace tutti
