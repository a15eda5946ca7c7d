#pragma once

// One player's inputs in few bits. Each is told by how it differs from those before it, so the
// writer and the reader each keep a coder, and must give it the same inputs in the same order.

#include "shared/core/bit_io.hpp"
#include "shared/sim/input.hpp"

namespace tutti {

// Codes numbers in as few bits as the latest ones suggest.
class NumberCoder {
 public:
  void write(std::uint32_t number, BitWriter& out);
  std::uint32_t read(BitReader& in);
  // These are for numbers of Input::kGridBits, which are written plainly once they seem random.
  void write_bounded(std::uint32_t number, BitWriter& out);
  std::uint32_t read_bounded(BitReader& in);

 private:
  [[nodiscard]] int order() const;
  std::uint32_t learn(std::uint32_t number);

  std::uint32_t recent_ = 0;  // About four times their mean.
};

// An input opens with a 1 if its form is that of the one before. Otherwise a 0 is followed by the
// new form: the device (2 bits), whether it dashes, and whether the server filled it in. Then:
//   keys    4 bits for one of nine directions
//   stick   7 bits for one of its positions
//   cursor  for each axis, by how many grid lines it misses where its latest step leads
//   other   the input's upper 31 bits
class InputCoder {
 public:
  struct Decided {
    Input input;
    bool filled = false;
  };

  void write(Decided decided, BitWriter& out);
  // Gives nothing for bits that no writer makes. The caller checks that they have not run out.
  [[nodiscard]] std::optional<Decided> read(BitReader& in);

 private:
  void write_cursor(Input::GridPoint point, BitWriter& out);
  Input::GridPoint read_cursor(BitReader& in);
  void move_cursor(std::size_t axis, std::uint32_t line);

  std::uint32_t form_ = 0;
  Input::GridPoint cursor_{};
  Input::GridPoint step_{};
  NumberCoder misses_;
};

// `code` runs from 0 to 8.
[[nodiscard]] Input key_input(std::uint32_t code);

}  // namespace tutti
