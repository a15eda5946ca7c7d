#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "shared/core/result.hpp"

// Small text files that a person may edit, and that several processes may change at once.
namespace tutti {

using TextLines = std::vector<std::string>;

// Takes any line ending, and leaves out a UTF-8 byte-order mark.
[[nodiscard]] TextLines split_lines(std::string_view text);
// Splits the content of `file`. Zero bytes, which UTF-16 has, are refused in its name.
Result<TextLines> lines_of_file(const std::filesystem::path& file, std::string_view content);

// A missing file has no lines.
Result<TextLines> read_lines(const std::filesystem::path& file, std::size_t max_bytes);

// Reads the lines, lets `edit` change them and writes them back, while other callers wait. Nothing
// is written if the file cannot be read, or if `edit` fails or changes nothing. `edit` runs again
// if another process made the file meanwhile.
Status update_lines(const std::filesystem::path& file, std::size_t max_bytes,
                    const std::function<Status(TextLines&)>& edit);

// Whether a line is blank, or a comment that starts with '#'.
[[nodiscard]] bool is_blank_or_comment(std::string_view line);

}  // namespace tutti
