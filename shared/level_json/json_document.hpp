#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/level/diagnostics.hpp"

namespace tutti {

enum class JsonKind : std::uint8_t { missing, null, boolean, number, string, array, object };

// Told now and then what share of a long job is done, from 0 to 1. It may be empty.
using OnProgress = std::function<void(double share)>;

class JsonDocument;

// One value of a document, which it must not outlive; pass it by value. Looking up what is not
// there gives a `missing` value, on which every call is safe, so lookups can be chained.
class JsonValue {
 public:
  JsonValue() = default;

  [[nodiscard]] JsonKind kind() const;
  explicit operator bool() const { return kind() > JsonKind::null; }  // Neither missing nor null.
  [[nodiscard]] bool is_string() const { return kind() == JsonKind::string; }
  [[nodiscard]] bool is_array() const { return kind() == JsonKind::array; }
  [[nodiscard]] bool is_object() const { return kind() == JsonKind::object; }

  // These take their kind in quotes too ("1.5", "True"). A number is always finite.
  [[nodiscard]] std::optional<double> as_number() const;
  [[nodiscard]] std::optional<float> as_float() const;
  [[nodiscard]] std::optional<std::int64_t> as_whole() const;
  [[nodiscard]] std::optional<bool> as_bool() const;  // Also 0 and 1.
  [[nodiscard]] std::string_view text() const;        // Empty unless this is a string.

  // An array's elements or an object's members; none for the other kinds. The members of a large
  // object come in order of name.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] JsonValue at(std::size_t index) const;
  [[nodiscard]] JsonValue exactly(std::string_view name) const;  // The last, if repeated.
  // Failing that, a member of a small object whose name differs only in letter case.
  [[nodiscard]] JsonValue operator[](std::string_view name) const;
  class Iterator;
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;

  [[nodiscard]] std::string_view name() const;  // Empty unless this is an object's member.
  [[nodiscard]] int line() const;               // From 1; 0 if missing.
  // Such as "objects[3].parent". It searches the document, so ask only when there is a fault.
  [[nodiscard]] std::string path() const;
  // The value at such a path from here, or else the last one on the way to it that exists.
  [[nodiscard]] JsonValue nearest_to(std::string_view path) const;

 private:
  friend class JsonDocument;
  JsonValue(const JsonDocument* document, std::uint32_t index)
      : document_(document), index_(index) {}

  const JsonDocument* document_ = nullptr;
  std::uint32_t index_ = 0;
};

class JsonValue::Iterator {
 public:
  explicit Iterator(JsonValue value) : value_(value) {}

  JsonValue operator*() const { return value_; }
  void operator++() { ++value_.index_; }
  bool operator==(const Iterator& other) const { return value_.index_ == other.value_.index_; }

 private:
  JsonValue value_;
};

// A read-only JSON text, at 16 bytes a value. Moving it spoils the values taken from it.
class JsonDocument {
 public:
  // Takes files as people save them: UTF-8 or UTF-16, a byte-order mark, any line ending, comments
  // and trailing commas. Gives nothing after reporting an error; a repeated name is a warning.
  static std::optional<JsonDocument> parse(std::string_view bytes, Diagnostics& found,
                                           const OnProgress& on_progress = {});

  [[nodiscard]] JsonValue root() const {
    return {this, static_cast<std::uint32_t>(nodes_.size() - 1)};
  }

 private:
  friend class JsonValue;
  class Builder;

  struct Range {
    std::uint32_t first;
    std::uint32_t size;
  };
  struct Node {
    union {
      double number;       // Also a boolean, as 0 or 1.
      std::uint32_t text;  // A place in `strings_`, as `name` is.
      Range children;
    };
    std::uint32_t name;
    std::uint32_t line : 29;
    std::uint32_t kind : 3;
  };

  // Larger objects are sorted by name, so that a lookup can bisect.
  static constexpr std::size_t kMaxUnsortedMembers = 32;

  [[nodiscard]] std::string_view string_at(std::uint32_t place) const;

  // A container's children lie side by side, after all of their own descendants.
  std::vector<Node> nodes_;
  std::string strings_;  // Each is four bytes of length, then its text.
};

// Adds an error or a warning with the value's line and path.
void report_error(Diagnostics& found, JsonValue where, std::string message);
void report_warning(Diagnostics& found, JsonValue where, std::string message);

}  // namespace tutti
