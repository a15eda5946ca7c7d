#include "shared/system/password_file.hpp"

#include <cerrno>
#include <fstream>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxPasswordFileBytes = 4096;

// The message never shows what the file holds.
Error bad_password_file(const std::string& file, std::string_view fault) {
  return {fmt::format("the password file '{}' {}", printable(file), fault), ErrorKind::usage};
}

// read_file would refuse a pipe, through which a password manager hands a password over.
Result<std::string> read_small_stream(const std::string& file) {
  if (std::error_code ignored; std::filesystem::is_directory(file, ignored))
    return bad_password_file(file, "cannot be read: Is a directory");
  std::ifstream stream{file, std::ios::binary};
  std::string content(kMaxPasswordFileBytes + 1, '\0');
  stream.read(content.data(), std::ssize(content));
  if (!stream.is_open() || stream.bad())
    return bad_password_file(file, "cannot be read: " + std::generic_category().message(errno));
  if (!stream.eof()) return bad_password_file(file, "is over " + byte_size(kMaxPasswordFileBytes));
  content.resize(stream.gcount());
  return content;
}

Result<std::string> password_among(TextLines lines, const std::string& file,
                                   std::size_t max_bytes) {
  std::erase_if(lines, [](const std::string& line) { return trimmed(line).empty(); });
  if (lines.empty()) return bad_password_file(file, "is empty");
  if (lines.size() > 1) return bad_password_file(file, "has more than one line");
  std::string password{trimmed(lines.front())};
  if (password.size() > max_bytes)
    return bad_password_file(file, fmt::format("has a line of over {} bytes", max_bytes));
  if (!is_utf8(password)) return bad_password_file(file, "is not UTF-8 text");
  if (printable(password) != password)
    return bad_password_file(file, "has a tab or another control character");
  return password;
}

}  // namespace

Result<std::string> read_password_file(const std::filesystem::path& file, std::size_t max_bytes) {
  const Result<std::string> content = read_small_stream(file.string());
  if (!content) return content.error();
  Result<TextLines> lines = lines_of_file(file, *content);
  if (!lines) return Error{lines.error().message, ErrorKind::usage};
  return password_among(*std::move(lines), file.string(), max_bytes);
}

}  // namespace tutti
