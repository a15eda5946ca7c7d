#pragma once

#include <bit>
#include <cstdint>

#include "shared/core/bytes.hpp"

namespace tutti {

// Appends bits to bytes, the lowest first. The last byte is padded with zeros.
class BitWriter {
 public:
  explicit BitWriter(Bytes& out) : out_(out) {}

  // Writes the lowest `bits` of `value`, of which there are at most 32.
  void write(std::uint32_t value, int bits) {
    std::uint64_t rest = value & ((std::uint64_t{1} << bits) - 1);
    if (free_ > 0) out_.back() |= static_cast<std::uint8_t>(rest << (8 - free_));
    for (rest >>= free_; free_ < bits; free_ += 8, rest >>= 8) {
      out_.push_back(static_cast<std::uint8_t>(rest));
    }
    free_ -= bits;
  }

  // Writes an exponential Golomb code. A number below 2 to the power `order` takes `order` bits and
  // one more, and each doubling adds two. The number must be below 2 to the power 24.
  void write_number(std::uint32_t number, int order = 0) {
    const std::uint32_t high = (number >> order) + 1;
    const int length = 31 - std::countl_zero(high);
    write(1U << length, length + 1);
    write(high, length);
    write(number, order);
  }

 private:
  Bytes& out_;
  int free_ = 0;  // How many bits of the last byte are unused.
};

// After a failure it gives zeros, so that a caller can read a whole record and check once.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : rest_(bytes) {}

  std::uint32_t read(int bits) {
    for (; held_ < bits && !rest_.empty(); held_ += 8, rest_ = rest_.subspan(1)) {
      buffer_ |= std::uint64_t{rest_.front()} << held_;
    }
    has_failed_ |= held_ < bits;
    if (has_failed_) return 0;
    const auto value = static_cast<std::uint32_t>(buffer_ & ((std::uint64_t{1} << bits) - 1));
    buffer_ >>= bits;
    held_ -= bits;
    return value;
  }

  std::uint32_t read_number(int order = 0) {
    int length = 0;
    while (!has_failed_ && read(1) == 0) has_failed_ |= ++length + order > 24;
    if (has_failed_) return 0;
    const std::uint32_t high = (1U << length | read(length)) - 1;
    return high << order | read(order);
  }

  // The bits ran out, or a number was too large.
  [[nodiscard]] bool has_failed() const { return has_failed_; }
  // Whether nothing but the last byte's padding is left.
  [[nodiscard]] bool is_at_end() const { return rest_.empty() && buffer_ == 0; }

 private:
  ByteView rest_;
  std::uint64_t buffer_ = 0;
  int held_ = 0;
  bool has_failed_ = false;
};

}  // namespace tutti
