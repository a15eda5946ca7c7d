#include "shared/level_io/losses.hpp"

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view kBeforeLossCount = ": ";

}  // namespace

void Losses::report_to(Diagnostics& found) const {
  for (const auto& [kind, count] : counts_) {
    found.warn({.message = std::string{kind}.append(kBeforeLossCount) + std::to_string(count)});
  }
}

std::optional<Loss> loss_in(const Diagnostic& warning) {
  const std::string& message = warning.message;
  const std::size_t end = message.rfind(kBeforeLossCount);
  if (warning.line != 0 || !warning.path.empty() || end == std::string::npos) return std::nullopt;
  const auto count = parse_whole(message.substr(end + kBeforeLossCount.size()));
  if (!count) return std::nullopt;
  return Loss{message.substr(0, end), *count};
}

}  // namespace tutti
