#include "server/hosting/password_file.hpp"

#include <fmt/core.h>

#include "protocol/messages/messages.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace tutti {

Result<std::string> read_password_file(const std::filesystem::path& file) {
  constexpr std::size_t kMaxPasswordFile = 4096;
  constexpr std::string_view kUtf8Mark = "\uFEFF";
  const Result<Bytes> content = read_file(file, kMaxPasswordFile);
  if (!content) return Error{"password_file: " + content.error().message, ErrorKind::usage};
  std::string_view password = text_of(*content);
  if (password.starts_with(kUtf8Mark)) password.remove_prefix(kUtf8Mark.size());
  password = trimmed(password);
  if (!password.empty() && printable(password, kMaxLabelBytes) == password) {
    return std::string{password};
  }
  return Error{fmt::format("password_file: {} must hold one line of UTF-8 text, of 1 to {} bytes",
                           printable(file.string()), kMaxLabelBytes),
               ErrorKind::usage};
}

}  // namespace tutti
