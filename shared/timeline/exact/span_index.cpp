#include "shared/timeline/exact/span_index.hpp"

#include <bit>

namespace tutti {

SpanIndex::SpanIndex(const std::vector<Span>& spans) : groups_(64) {
  for (const Span& span : spans) {
    const LevelTime length = span.until - span.from;
    if (length.units <= 0) continue;
    Group& group = groups_[std::bit_width(static_cast<std::uint64_t>(length.units))];
    group.longest = std::max(group.longest, length);
    group.spans.push_back(span);
  }
  std::erase_if(groups_, [](const Group& group) { return group.spans.empty(); });
  const auto order = [](const Span& span) { return std::pair{span.from, span.instance}; };
  for (Group& group : groups_) std::ranges::sort(group.spans, {}, order);
}

void SpanIndex::find(LevelTime time, std::vector<InstanceIndex>& alive,
                     std::optional<LevelTime> known) const {
  alive.clear();
  const bool is_forward = known && *known <= time;
  for (const Group& group : groups_) {
    const LevelTime after =
        is_forward ? std::max(*known, time - group.longest) : time - group.longest;
    auto span = std::ranges::upper_bound(group.spans, after, {}, &Span::from);
    for (; span != group.spans.end() && span->from <= time; ++span) {
      const bool is_known = known && span->from <= *known && *known < span->until;
      if (time < span->until && !is_known) alive.push_back(span->instance);
    }
  }
}

}  // namespace tutti
