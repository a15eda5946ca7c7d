#pragma once

#include <concepts>

#include "shared/core/bytes.hpp"

namespace tutti {

// Little-endian.
template <std::unsigned_integral T>
void write_fixed(T value, Bytes& out) {
  for (std::size_t i = 0; i < sizeof(T); ++i)
    out.push_back(static_cast<std::uint8_t>(value >> 8 * i));
}

// Seven bits a byte, the lowest first; the top bit says that more follow.
inline void write_varint(std::uint32_t value, Bytes& out) {
  for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
  out.push_back(static_cast<std::uint8_t>(value));
}

// Past the end it gives zeros, so that a caller can read a whole record and check once.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes) : rest_(bytes) {}

  ByteView take(std::size_t count) {
    if (count > rest_.size()) {
      ran_out_ = true;
      rest_ = {};
      return {};
    }
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  template <std::unsigned_integral T>
  T fixed() {
    const ByteView bytes = take(sizeof(T));
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << 8 * i;
    return static_cast<T>(value);
  }

  // One that does not fit 32 bits reads as the largest value, which every limit refuses.
  std::uint32_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return value > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(value);
    }
    return UINT32_MAX;
  }

  [[nodiscard]] bool ran_out() const { return ran_out_; }
  [[nodiscard]] ByteView rest() const { return rest_; }

 private:
  ByteView rest_;
  bool ran_out_ = false;
};

}  // namespace tutti
