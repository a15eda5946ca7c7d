#pragma once

#include <array>

#include "shared/level_json/json_document.hpp"

namespace tutti {

// Hands out an object's members, and so learns which of them nobody knows.
class Fields {
 public:
  // Anything but an object is an error, and then has no members.
  Fields(JsonValue object, Diagnostics& found);

  // `name` must outlive this. A null counts as left out.
  JsonValue take(std::string_view name);
  JsonValue require(std::string_view name);
  void warn_of_unknown() const;

  [[nodiscard]] JsonValue object() const { return object_; }

 private:
  JsonValue object_;
  Diagnostics& found_;
  std::array<std::string_view, 40> known_;
  std::size_t known_count_ = 0;
  std::size_t taken_count_ = 0;
};

// Reports "expected WHAT, not 'blue'", unless the value is missing: that has been reported.
void report_expected(Diagnostics& found, JsonValue value, std::string_view what);

}  // namespace tutti
