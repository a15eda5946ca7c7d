#include "shared/level_json/json_document.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

template <class Number>
std::optional<Number> number_in(std::string_view text) {
  Number number{};
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

bool equal_but_for_case(std::string_view a, std::string_view b) {
  const auto lowered = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lowered, lowered);
}

// Finding a path is slow, so it is left out of an entry that the list has no room for.
Diagnostic entry_for(const std::vector<Diagnostic>& list, JsonValue where, std::string message) {
  if (list.size() >= Diagnostics::kMaxOfEach) return {};
  return {.message = std::move(message), .path = where.path(), .line = where.line()};
}

}  // namespace

std::string_view JsonDocument::string_at(std::uint32_t place) const {
  std::uint32_t size = 0;
  std::memcpy(&size, strings_.data() + place, sizeof size);
  return {strings_.data() + place + sizeof size, size};
}

JsonKind JsonValue::kind() const {
  return document_ ? static_cast<JsonKind>(document_->nodes_[index_].kind) : JsonKind::missing;
}

std::optional<double> JsonValue::as_number() const {
  if (kind() == JsonKind::number) return document_->nodes_[index_].number;
  if (!is_string()) return std::nullopt;
  std::string_view digits = trimmed(text());
  if (digits.starts_with('+')) digits.remove_prefix(1);
  const std::optional<double> number = number_in<double>(digits);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<float> JsonValue::as_float() const {
  const std::optional<double> number = as_number();
  if (!number || std::abs(*number) > std::numeric_limits<float>::max()) return std::nullopt;
  return static_cast<float>(*number);
}

std::optional<std::int64_t> JsonValue::as_whole() const {
  constexpr double kLargestExact = 0x1p53;
  const std::optional<double> number = as_number();
  if (!number || std::abs(*number) > kLargestExact || std::floor(*number) != *number) {
    return std::nullopt;
  }
  return static_cast<std::int64_t>(*number);
}

std::optional<bool> JsonValue::as_bool() const {
  if (kind() == JsonKind::boolean) return document_->nodes_[index_].number != 0;
  const std::string_view word = trimmed(text());
  if (word == "true" || word == "True" || word == "TRUE" || as_number() == 1) return true;
  if (word == "false" || word == "False" || word == "FALSE" || as_number() == 0) return false;
  return std::nullopt;
}

std::string_view JsonValue::text() const {
  return is_string() ? document_->string_at(document_->nodes_[index_].text) : std::string_view{};
}

std::size_t JsonValue::size() const {
  return is_array() || is_object() ? document_->nodes_[index_].children.size : 0;
}

JsonValue JsonValue::at(std::size_t index) const {
  if (index >= size()) return {};
  return {document_, document_->nodes_[index_].children.first + static_cast<std::uint32_t>(index)};
}

JsonValue JsonValue::operator[](std::string_view name) const {
  const JsonValue exact = exactly(name);
  if (exact.document_ || !is_object() || size() > JsonDocument::kMaxUnsortedMembers) return exact;
  const auto [first, count] = document_->nodes_[index_].children;
  for (std::uint32_t i = first + count; i-- > first;) {
    if (equal_but_for_case(document_->string_at(document_->nodes_[i].name), name))
      return {document_, i};
  }
  return {};
}

JsonValue JsonValue::exactly(std::string_view name) const {
  if (!is_object()) return {};
  const auto [first, count] = document_->nodes_[index_].children;
  const JsonDocument::Node* const members = document_->nodes_.data() + first;
  const auto name_of = [this](const JsonDocument::Node& node) {
    return document_->string_at(node.name);
  };
  if (count > JsonDocument::kMaxUnsortedMembers) {
    const auto* const after = std::ranges::upper_bound(members, members + count, name, {}, name_of);
    return after != members && name_of(after[-1]) == name ? at(after - members - 1) : JsonValue{};
  }
  for (std::uint32_t i = count; i-- > 0;) {
    if (name_of(members[i]) == name) return {document_, first + i};
  }
  return {};
}

JsonValue::Iterator JsonValue::begin() const { return Iterator{at(0)}; }

JsonValue::Iterator JsonValue::end() const {
  return Iterator{{document_, at(0).index_ + static_cast<std::uint32_t>(size())}};
}

std::string_view JsonValue::name() const {
  return document_ ? document_->string_at(document_->nodes_[index_].name) : std::string_view{};
}

int JsonValue::line() const {
  return document_ ? static_cast<int>(document_->nodes_[index_].line) : 0;
}

std::string JsonValue::path() const {
  if (!document_) return {};
  // This value lies in the first container to end among those that end after it.
  const auto child_towards_this = [this](JsonValue parent) {
    if (index_ >= parent.at(0).index_) return *this;
    JsonValue best = parent;
    for (const JsonValue child : parent) {
      if (child.size() == 0) continue;
      const std::uint32_t first = child.at(0).index_;
      if (index_ < first + child.size() && first < best.at(0).index_) best = child;
    }
    return best;
  };
  std::string path;
  for (JsonValue parent = document_->root(); parent.index_ != index_;) {
    const JsonValue child = child_towards_this(parent);
    if (parent.is_array()) {
      path += '[' + std::to_string(child.index_ - parent.at(0).index_) + ']';
    } else {
      path += (path.empty() ? "" : ".") + printable(child.name(), 80);
    }
    parent = child;
  }
  return path;
}

JsonValue JsonValue::nearest_to(std::string_view path) const {
  if (path.starts_with('.')) path.remove_prefix(1);
  if (path.starts_with('[')) {
    const std::size_t close = path.find(']');
    if (close == std::string_view::npos || !is_array()) return *this;
    const JsonValue element =
        at(number_in<std::size_t>(path.substr(1, close - 1)).value_or(size()));
    return element.document_ ? element.nearest_to(path.substr(close + 1)) : *this;
  }
  // A name may itself hold dots and brackets.
  for (std::size_t end = 0; end < path.size();) {
    end = std::min(path.find_first_of(".[", end + 1), path.size());
    const JsonValue member = (*this)[path.substr(0, end)];
    if (member.document_) return member.nearest_to(path.substr(end));
  }
  return *this;
}

void report_error(Diagnostics& found, JsonValue where, std::string message) {
  found.error(entry_for(found.errors, where, std::move(message)));
}

void report_warning(Diagnostics& found, JsonValue where, std::string message) {
  found.warn(entry_for(found.warnings, where, std::move(message)));
}

}  // namespace tutti
