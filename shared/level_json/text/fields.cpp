#include "shared/level_json/text/fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/suggest.hpp"
#include "shared/level/validate_report.hpp"

namespace tutti {
namespace {

std::string described(JsonValue value) {
  switch (value.kind()) {
    case JsonKind::boolean: return *value.as_bool() ? "true" : "false";
    case JsonKind::number: return fmt::format("{}", *value.as_number());
    case JsonKind::string: return in_quotes(value.text());
    case JsonKind::array: return fmt::format("a list of {}", value.size());
    case JsonKind::object: return "an object";
    default: return "null";
  }
}

}  // namespace

Fields::Fields(JsonValue object, Diagnostics& found) : object_(object), found_(found) {
  if (!object.is_object()) report_expected(found, object, "an object in braces");
}

JsonValue Fields::take(std::string_view name) {
  known_.at(known_count_++) = name;
  const JsonValue member = object_[name];
  if (member.kind() != JsonKind::missing) ++taken_count_;
  return member ? member : JsonValue{};
}

JsonValue Fields::require(std::string_view name) {
  const JsonValue member = take(name);
  if (!member && object_.is_object()) {
    report_error(found_, object_, fmt::format("the field '{}' is missing", name));
  }
  return member;
}

void Fields::warn_of_unknown() const {
  if (!object_.is_object() || taken_count_ == object_.size()) return;
  const std::span known{known_.data(), known_count_};
  for (const JsonValue member : object_) {
    const auto names_it = [&](std::string_view name) {
      return object_[name].name() == member.name();
    };
    if (!member.name().empty() && std::ranges::any_of(known, names_it)) continue;
    if (found_.warnings.size() == Diagnostics::kMaxOfEach) {
      ++found_.left_out;  // Spares the search for a suggestion.
      continue;
    }
    report_warning(
        found_, member,
        "unknown field " + in_quotes(member.name()) + did_you_mean(member.name(), known));
  }
}

void report_expected(Diagnostics& found, JsonValue value, std::string_view what) {
  if (value.kind() == JsonKind::missing) return;
  report_error(found, value, fmt::format("expected {}, not {}", what, described(value)));
}

}  // namespace tutti
