#include "shared/level/validate_report.hpp"

#include <fmt/format.h>

#include "shared/core/suggest.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kShownNameBytes = 80;
// Each suggestion reads every known name, which would be quadratic without an end.
constexpr std::size_t kMaxNamesCompared = 500'000;

}  // namespace

std::string LevelPath::text() const {
  if (above_ == nullptr) return std::string{field_};
  if (index_ != kNoIndex) return fmt::format("{}[{}]", above_->text(), index_);
  return fmt::format("{}.{}", above_->text(), printable(field_));
}

void FaultReport::record(const LevelPath& where, std::string fault) {
  clean_ = false;
  const bool has_room = found_.errors.size() < Diagnostics::kMaxOfEach;
  found_.error({.message = std::move(fault), .path = has_room ? where.text() : std::string{}});
}

void FaultReport::add_unknown(const LevelPath& where, std::string_view kind, std::string_view name,
                              const ListNames& known) {
  std::string fault = fmt::format("unknown {} {}", kind, in_quotes(name));
  if (names_compared_ < kMaxNamesCompared) {
    const std::vector<std::string_view> names = known();
    names_compared_ += names.size();
    fault += did_you_mean(name, names);
  }
  record(where, std::move(fault));
}

std::string in_quotes(std::string_view name) {
  return fmt::format("'{}'", printable(name, kShownNameBytes));
}

}  // namespace tutti
