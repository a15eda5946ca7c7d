#include "shared/system/key_file.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/system/line_file.hpp"
#include "shared/system/new_files.hpp"

namespace tutti {

Result<KeyPair> load_or_create_key(const std::filesystem::path& file) {
  if (is_missing(file)) {
    // If another process makes it first, that key is read below and ours is dropped.
    const Result<bool> made =
        create_file(file, bytes_of(KeyPair::generate().secret().hex() + "\n"), Readers::owner_only);
    if (!made) return made.error();
  }
  constexpr std::size_t kMaxKeyFile = 1024;
  Result<TextLines> lines = read_lines(file, kMaxKeyFile);
  if (!lines) return lines.error();
  std::erase_if(*lines, is_blank_or_comment);
  const std::optional<SecretKey> secret =
      lines->size() == 1 ? SecretKey::parse(trimmed(lines->front())) : std::nullopt;
  if (!secret) {
    return Error{fmt::format("{} is not a key file: it should hold 64 hex digits",
                             printable(file.string()))};
  }
  return KeyPair{*secret};
}

}  // namespace tutti
