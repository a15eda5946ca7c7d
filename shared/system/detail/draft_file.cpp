#include "shared/system/detail/draft_file.hpp"

#include "shared/core/key_pair.hpp"

namespace tutti::os {

std::string DraftFile::Name::with_random_digits() const {
  std::array<std::uint8_t, 6> bytes{};
  fill_with_entropy(bytes);
  return prefix + to_hex(bytes) + suffix;
}

DraftFile::~DraftFile() {
  if (std::error_code ignored; descriptor_.is_open() && !is_in_place_)
    std::filesystem::remove(path_, ignored);
}

Status DraftFile::write(ByteView content) const {
  if (!write_all(descriptor_, content)) return failed_to("write", file_);
  return Ok{};
}

}  // namespace tutti::os
