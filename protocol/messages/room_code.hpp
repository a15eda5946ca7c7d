#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tutti {

// Six characters that stand for an invite within one community, such as KQ7-M2X. No two of its
// characters look alike, and the third is a digit, so that no word is a code.
class RoomCode {
 public:
  // Takes any case, with or without a dash or spaces.
  [[nodiscard]] static std::optional<RoomCode> parse(std::string_view typed);
  [[nodiscard]] static RoomCode drawn_from(std::uint64_t random_bits);

  [[nodiscard]] std::string text() const;

  friend auto operator<=>(const RoomCode&, const RoomCode&) = default;

 private:
  RoomCode() = default;

  std::array<char, 6> characters_{};
};

}  // namespace tutti
