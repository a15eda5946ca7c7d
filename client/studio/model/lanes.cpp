#include "client/studio/model/lanes.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

namespace tutti::studio {

Lanes::Lanes(std::vector<Entry> entries) : entries_(entries.size()), firsts_{0} {
  std::ranges::stable_sort(entries, {}, &Entry::from);
  using Busy = std::pair<std::int64_t, std::size_t>;  // Until when, and which lane.
  std::priority_queue<Busy, std::vector<Busy>, std::greater<>> busy;
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> idle;
  std::vector<std::size_t> lane_of(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (; !busy.empty() && busy.top().first <= entries[i].from.units; busy.pop())
      idle.push(busy.top().second);
    if (idle.empty()) {
      lane_of[i] = count();
      firsts_.push_back(0);
    } else {
      lane_of[i] = idle.top();
      idle.pop();
    }
    ++firsts_[lane_of[i] + 1];
    // One that lasts no time must not hide behind the next.
    busy.emplace(std::max(entries[i].until.units, entries[i].from.units + 1), lane_of[i]);
  }
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  std::vector<std::size_t> next = firsts_;
  for (std::size_t i = 0; i < entries.size(); ++i) entries_[next[lane_of[i]]++] = entries[i];
}

void Lanes::add(const Entry& entry) {
  const auto collides = [&](const Entry& other) {
    return other.from == entry.from || (other.from < entry.until && entry.from < other.until);
  };
  std::size_t index = 0;
  while (index < count() &&
         std::ranges::any_of(entries_between(lane(index), entry.from, entry.until), collides))
    ++index;
  if (index == count()) firsts_.push_back(firsts_.back());
  const std::span<const Entry> chosen = lane(index);
  const auto before =
      std::ranges::upper_bound(chosen, entry.from, {}, &Entry::from) - chosen.begin();
  entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(firsts_[index]) + before, entry);
  for (std::size_t later = index + 1; later < firsts_.size(); ++later) ++firsts_[later];
}

std::span<const Lanes::Entry> entries_between(std::span<const Lanes::Entry> lane, LevelTime from,
                                              LevelTime until) {
  const auto first = std::ranges::lower_bound(lane, from, {}, &Lanes::Entry::until);
  return {first, std::ranges::upper_bound(first, lane.end(), until, {}, &Lanes::Entry::from)};
}

}  // namespace tutti::studio
