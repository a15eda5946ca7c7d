#include "shared/replay/input_codec.hpp"

#include <algorithm>

namespace tutti {
namespace {

enum class Device : std::uint8_t { keys, stick, cursor, other };

constexpr std::uint32_t kDeviceMask = 3;
constexpr std::uint32_t kDashForm = 4;
constexpr std::uint32_t kFilledForm = 8;
constexpr int kFormBits = 4;
constexpr std::uint32_t kKeyCodes = 9;
constexpr int kKeyBits = 4;
constexpr int kStickBits = 7;
constexpr int kOtherBits = 31;
constexpr int kRandomOrder = Input::kGridBits - 2;
constexpr std::uint32_t kGridLines = 1U << Input::kGridBits;
static_assert(kStickDirections * kStickTilts == 1 << kStickBits);

// Holds the keys' inputs, and then the stick's.
const auto& listed_inputs() {
  static const auto inputs = [] {
    constexpr std::array<float, 3> kAxis{0, 1, -1};
    std::array<Input, kKeyCodes + (1 << kStickBits)> all;
    for (std::size_t code = 0; code < kKeyCodes; ++code) {
      all[code] = Input::moving({kAxis[code % 3], kAxis[code / 3]});
    }
    for (int code = 0; code < 1 << kStickBits; ++code) {
      all[kKeyCodes + code] =
          Input::moving(stick_position(code / kStickTilts, code % kStickTilts + 1));
    }
    return all;
  }();
  return inputs;
}

// The number means nothing for a cursor.
std::pair<Device, std::uint32_t> describe(Input input) {
  if (input.grid_point()) return {Device::cursor, 0};
  const auto& listed = listed_inputs();
  const auto code =
      static_cast<std::uint32_t>(std::ranges::find(listed, input.without_dash()) - listed.begin());
  if (code < kKeyCodes) return {Device::keys, code};
  if (code < listed.size()) return {Device::stick, code - kKeyCodes};
  return {Device::other, input.bits() >> 1};
}

// Numbers the ways round the grid as 0, -1, 1, -2 and so on.
std::uint32_t folded(std::uint32_t way) {
  way %= kGridLines;
  return way < kGridLines / 2 ? 2 * way : 2 * (kGridLines - way) - 1;
}

std::uint32_t unfolded(std::uint32_t number) {
  return number % 2 == 0 ? number / 2 : ~(number / 2);
}

}  // namespace

Input key_input(std::uint32_t code) { return listed_inputs()[code]; }

int NumberCoder::order() const { return 32 - std::countl_zero(recent_ / 8); }

std::uint32_t NumberCoder::learn(std::uint32_t number) {
  recent_ = recent_ - recent_ / 4 + std::min(number, kGridLines);
  return number;
}

void NumberCoder::write(std::uint32_t number, BitWriter& out) {
  out.write_number(number, order());
  learn(number);
}

std::uint32_t NumberCoder::read(BitReader& in) { return learn(in.read_number(order())); }

void NumberCoder::write_bounded(std::uint32_t number, BitWriter& out) {
  if (order() < kRandomOrder) return write(number, out);
  out.write(learn(number), Input::kGridBits);
}

std::uint32_t NumberCoder::read_bounded(BitReader& in) {
  return order() < kRandomOrder ? read(in) : learn(in.read(Input::kGridBits));
}

void InputCoder::write(Decided decided, BitWriter& out) {
  const auto [device, number] = describe(decided.input);
  const std::uint32_t form = static_cast<std::uint32_t>(device) |
                             (decided.input.dash() ? kDashForm : 0) |
                             (decided.filled ? kFilledForm : 0);
  out.write(form == form_ ? 1 : 0, 1);
  if (form != form_) out.write(form, kFormBits);
  form_ = form;
  switch (device) {
    case Device::keys: return out.write(number, kKeyBits);
    case Device::stick: return out.write(number, kStickBits);
    case Device::cursor: return write_cursor(*decided.input.grid_point(), out);
    case Device::other: return out.write(number, kOtherBits);
  }
}

std::optional<InputCoder::Decided> InputCoder::read(BitReader& in) {
  if (in.read(1) == 0) form_ = in.read(kFormBits);
  Input input;
  switch (static_cast<Device>(form_ & kDeviceMask)) {
    case Device::keys: {
      const std::uint32_t code = in.read(kKeyBits);
      if (code >= kKeyCodes) return std::nullopt;
      input = key_input(code);
      break;
    }
    case Device::stick: input = listed_inputs()[kKeyCodes + in.read(kStickBits)]; break;
    case Device::cursor: input = Input::at_grid_point(read_cursor(in)); break;
    case Device::other: input = Input::from_bits(in.read(kOtherBits) << 1); break;
  }
  return Decided{input.with_dash((form_ & kDashForm) != 0), (form_ & kFilledForm) != 0};
}

void InputCoder::move_cursor(std::size_t axis, std::uint32_t line) {
  step_[axis] = line - cursor_[axis];
  cursor_[axis] = line;
}

void InputCoder::write_cursor(Input::GridPoint point, BitWriter& out) {
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    misses_.write_bounded(folded(point[axis] - cursor_[axis] - step_[axis]), out);
    move_cursor(axis, point[axis]);
  }
}

Input::GridPoint InputCoder::read_cursor(BitReader& in) {
  for (std::size_t axis = 0; axis < cursor_.size(); ++axis) {
    move_cursor(axis, cursor_[axis] + step_[axis] + unfolded(misses_.read_bounded(in)));
  }
  return cursor_;
}

}  // namespace tutti
