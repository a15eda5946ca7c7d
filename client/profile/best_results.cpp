#include "client/profile/best_results.hpp"

#include <fmt/format.h>

#include "shared/core/lines.hpp"
#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxBestResultsBytes = std::size_t{16} << 20;

std::optional<std::pair<LevelId, BestResult>> parse_best_line(std::string_view line) {
  line = trimmed(line);
  const std::optional<LevelId> level = LevelId::parse(take_until(' ', line));
  const std::optional<std::int64_t> per_mille = parse_whole(take_until(' ', line));
  const std::optional<std::int64_t> hits = parse_whole(line);
  if (!level || !per_mille || !hits) return std::nullopt;
  if (*per_mille < 0 || *per_mille > 1000 || *hits < 0 || !std::in_range<int>(*hits))
    return std::nullopt;
  return std::pair{*level, BestResult{static_cast<int>(*per_mille), static_cast<int>(*hits)}};
}

BestResults best_results_in(const TextLines& lines) {
  BestResults best;
  for (const std::string& line : lines) {
    if (const auto entry = parse_best_line(line)) keep_if_better(best, entry->first, entry->second);
  }
  return best;
}

void put_best_line(TextLines& lines, const LevelId& level, BestResult result) {
  std::erase_if(lines, [&](const std::string& line) {
    const auto entry = parse_best_line(line);
    return entry && entry->first == level;
  });
  lines.push_back(fmt::format("{} {} {}", level.hex(), result.per_mille, result.hits));
}

}  // namespace

BestResult result_from(const Standing& standing) {
  return {static_cast<int>(standing.progress * 1000), standing.hits};
}

std::string_view grade_of(BestResult result) {
  constexpr std::array<std::string_view, 7> kByHits{"S", "A", "B", "C", "C", "C", "D"};
  return result.per_mille < 1000
             ? "E"
             : kByHits.at(std::min<std::size_t>(result.hits, kByHits.size() - 1));
}

bool keep_if_better(BestResults& best, const LevelId& level, BestResult result) {
  const auto [entry, is_first] = best.try_emplace(level, result);
  BestResult& held = entry->second;
  if (std::pair{result.per_mille, -result.hits} <= std::pair{held.per_mille, -held.hits})
    return is_first;
  held = result;
  return true;
}

Result<BestResults> load_best_results(const std::filesystem::path& file) {
  const Result<TextLines> lines = read_lines(file, kMaxBestResultsBytes);
  if (!lines) return lines.error();
  return best_results_in(*lines);
}

Status save_best_results(const std::filesystem::path& file, const BestResults& results) {
  return update_lines(file, kMaxBestResultsBytes, [&](TextLines& lines) {
    BestResults stored = best_results_in(lines);
    for (const auto& [level, result] : results) {
      if (keep_if_better(stored, level, result)) put_best_line(lines, level, result);
    }
    return Ok{};
  });
}

}  // namespace tutti
