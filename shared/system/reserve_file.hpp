#pragma once

#include <cstdint>
#include <filesystem>

namespace tutti {

// A file that only takes up room on its disk. It is locked for as long as this lives, so that no
// thread or process fills it while another has borrowed that room.
class ReserveFile {
 public:
  enum class IfMissing : std::uint8_t { create, do_nothing };

  ReserveFile(const std::filesystem::path& file, IfMissing if_missing);
  ReserveFile(const ReserveFile&) = delete;
  ReserveFile& operator=(const ReserveFile&) = delete;
  ~ReserveFile();

  // Gives whether its room was freed.
  [[nodiscard]] bool release() const;
  // If the disk refuses, the file stays smaller.
  void grow_to(std::uintmax_t size) const;

 private:
  int descriptor_;
};

}  // namespace tutti
