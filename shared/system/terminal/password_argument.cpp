#include "shared/system/password_argument.hpp"

#include "shared/system/password_file.hpp"

namespace tutti {

void PasswordArgument::add_to(Command& command) {
  command.option("--password-file", "FILE", file_, "Holds the server's or the room's password");
  command.option("--password", "TEXT", text_,
                 "The password itself, which other users can see; prefer --password-file");
  command.exclude("--password", "--password-file");
}

Result<std::string> PasswordArgument::read(std::size_t max_bytes) const {
  if (!file_) return text_;
  return read_password_file(*file_, max_bytes);
}

}  // namespace tutti
