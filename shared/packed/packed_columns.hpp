#pragma once

#include <bit>
#include <limits>

#include "shared/core/byte_io.hpp"
#include "shared/level/fields.hpp"

// Takes a value of the model apart into three columns, and puts it together again. Floats go to
// `numbers`, level times to `times`, and all else to `codes` as varints:
//   a struct       a mask of the fields that are not at their default, then those fields
//   a variant      the index of its alternative, then that
//   a list, array  its size, then its items; a text likewise, with its bytes
namespace tutti {

class ColumnWriter {
 public:
  Bytes codes;
  std::vector<float> numbers;
  std::vector<std::int64_t> times;

  void clear() {
    codes.clear();
    numbers.clear();
    times.clear();
  }

  void write(float number) { numbers.push_back(number); }
  void write(std::int32_t whole) { write(static_cast<std::uint32_t>(whole)); }
  void write(LevelTime time) { times.push_back(time.units); }

  template <class T>
    requires std::unsigned_integral<T> || std::is_enum_v<T>
  void write(T code) {
    write_varint(static_cast<std::uint32_t>(code), codes);
  }

  void write(const std::string& text) {
    write(text.size());
    append(codes, bytes_of(text));
  }

  template <class... Kinds>
  void write(const std::variant<Kinds...>& value) {
    write(value.index());
    std::visit([this](const auto& held) { this->write(held); }, value);
  }

  template <std::ranges::sized_range List>
  void write(const List& items) {
    write(items.size());
    for (const auto& item : items) write(item);
  }

  template <HasFields T>
  void write(const T& record) {
    [[maybe_unused]] static const T blank{};
    std::uint32_t mask = 0;
    for_each_field<T>([&](std::uint32_t number, auto member) {
      if (record.*member != blank.*member) mask |= 1U << number;
    });
    write(mask);
    for_each_field<T>([&](std::uint32_t number, auto member) {
      if ((mask >> number & 1) != 0) this->write(record.*member);
    });
  }
};

// What is left for unpacking one level. A FlatBuffer may point at the same bytes many times, and a
// key at its default is one byte, so a small buffer could otherwise grow without end.
class UnpackBudget {
 public:
  UnpackBudget(std::size_t stored_bytes, std::size_t memory_bytes)
      : stored_bytes_(stored_bytes), memory_bytes_(memory_bytes) {}

  [[nodiscard]] bool read(std::size_t bytes) {
    return spend(stored_bytes_, bytes, "it uses some of its bytes many times");
  }
  [[nodiscard]] bool allocate(std::size_t bytes) {
    return spend(memory_bytes_, bytes, "it would take more memory than its size limit allows");
  }

  // The first cause is kept, and nothing more is granted.
  void fail(std::string_view cause) {
    if (fault_.empty()) fault_ = cause;
  }
  [[nodiscard]] std::string_view fault() const { return fault_; }

 private:
  bool spend(std::size_t& left, std::size_t amount, std::string_view cause) {
    if (amount > left) fail(cause);
    if (!fault_.empty()) return false;
    left -= amount;
    return true;
  }

  std::size_t stored_bytes_;
  std::size_t memory_bytes_;
  std::string_view fault_;
};

// Reads into values that are at their default. Whether they make sense is for `validate` to say.
class ColumnReader {
 public:
  // All three as they are stored, since a stranger's need not be aligned.
  ColumnReader(ByteView codes, ByteView numbers, ByteView times, UnpackBudget& budget)
      : codes_(codes), numbers_(numbers), times_(times), budget_(budget) {}

  template <class T>
  void read_all(T& value) {
    read(value);
    for (const ByteReader* column : {&codes_, &numbers_, &times_}) {
      require(!column->ran_out() && column->rest().empty());
    }
  }

 private:
  bool require(bool holds) {
    if (!holds) budget_.fail("a value in it is malformed");
    return holds;
  }

  void read(float& number) { number = std::bit_cast<float>(numbers_.fixed<std::uint32_t>()); }
  void read(std::int32_t& whole) { whole = static_cast<std::int32_t>(codes_.varint()); }
  void read(LevelTime& time) { time = {static_cast<std::int64_t>(times_.fixed<std::uint64_t>())}; }

  template <std::unsigned_integral T>
  void read(T& code) {
    const std::uint32_t stored = codes_.varint();
    if (require(stored <= std::uint32_t{std::numeric_limits<T>::max()})) {
      code = static_cast<T>(stored);
    }
  }

  template <class T>
    requires std::is_enum_v<T>
  void read(T& choice) {
    std::underlying_type_t<T> code = 0;
    read(code);
    choice = static_cast<T>(code);
  }

  void read(std::string& text) { text = text_of(codes_.take(codes_.varint())); }

  template <class... Kinds>
  void read(std::variant<Kinds...>& value) {
    const std::uint32_t wanted = codes_.varint();
    require(wanted < sizeof...(Kinds));
    std::uint32_t index = 0;
    ((index++ == wanted ? read(value.template emplace<Kinds>()) : void()), ...);
  }

  // Every item of a list of the model takes at least one code.
  template <class T>
  void read(std::vector<T>& items) {
    const std::size_t count = codes_.varint();
    if (!require(count <= codes_.rest().size()) || !budget_.allocate(count * sizeof(T))) return;
    items.resize(count);
    for (T& item : items) read(item);
  }

  // An older level's array may be shorter than ours.
  template <class T, std::size_t Size>
  void read(std::array<T, Size>& items) {
    const std::size_t count = codes_.varint();
    if (!require(count <= Size)) return;
    for (T& item : std::span{items}.first(count)) read(item);
  }

  template <HasFields T>
  void read(T& record) {
    static_assert(kFieldCount<T> < 32);
    const std::uint32_t mask = codes_.varint();
    if (!require(mask >> kFieldCount<T> == 0)) return;
    record = {};  // Its fields' defaults, which need not be those of the struct that holds it.
    for_each_field<T>([&](std::uint32_t number, auto member) {
      if ((mask >> number & 1) != 0) this->read(record.*member);
    });
  }

  ByteReader codes_;
  ByteReader numbers_;
  ByteReader times_;
  UnpackBudget& budget_;
};

}  // namespace tutti
