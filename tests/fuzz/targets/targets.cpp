#include "tests/fuzz/targets/targets.hpp"

#include <fmt/format.h>

namespace tutti {

std::vector<FuzzTarget> fuzz_targets() {
  std::vector<FuzzTarget> all;
  for (const auto group :
       {level_targets, replay_targets, wire_targets, community_targets, text_targets}) {
    std::ranges::move(group(), std::back_inserter(all));
  }
  return all;
}

void require(bool holds, std::source_location where) {
  if (!holds) throw std::logic_error(fmt::format("{}:{} fails", where.file_name(), where.line()));
}

}  // namespace tutti
