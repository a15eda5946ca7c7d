#include "shared/system/line_file.hpp"

#include <fmt/format.h>

#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/system/file_lock.hpp"
#include "shared/system/new_files.hpp"

namespace tutti {
namespace {

Result<std::string> joined_lines(const TextLines& lines, const std::filesystem::path& file,
                                 std::size_t max_bytes) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  if (text.size() <= max_bytes) return text;
  return Error{fmt::format("{} would grow to {}", printable(file.string()),
                           size_over_limit(text.size(), max_bytes))};
}

}  // namespace

TextLines split_lines(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  TextLines lines;
  while (!text.empty()) {
    text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

Result<TextLines> lines_of_file(const std::filesystem::path& file, std::string_view content) {
  if (content.find('\0') == std::string_view::npos) return split_lines(content);
  return Error{
      fmt::format("{} is UTF-16 or is not text: save it as UTF-8", printable(file.string()))};
}

Result<TextLines> read_lines(const std::filesystem::path& file, std::size_t max_bytes) {
  if (is_missing(file)) return TextLines{};
  const Result<Bytes> content = read_file(file, max_bytes);
  if (!content) return content.error();
  return lines_of_file(file, text_of(*content));
}

Status update_lines(const std::filesystem::path& file, std::size_t max_bytes,
                    const std::function<Status(TextLines&)>& edit) {
  for (;;) {
    const FileLock lock{file};
    const Result<TextLines> before =
        lock.found_no_file() ? TextLines{} : read_lines(file, max_bytes);
    if (!before) return before.error();
    TextLines lines = *before;
    if (Status edited = edit(lines); !edited || lines == *before) return edited;
    const Result<std::string> text = joined_lines(lines, file, max_bytes);
    if (!text) return text.error();
    if (!lock.found_no_file()) return write_file(file, bytes_of(*text));
    const Result<bool> is_made = create_file(file, bytes_of(*text));
    if (!is_made) return is_made.error();
    if (*is_made) return Ok{};
  }
}

bool is_blank_or_comment(std::string_view line) {
  line = trimmed(line);
  return line.empty() || line.starts_with('#');
}

}  // namespace tutti
