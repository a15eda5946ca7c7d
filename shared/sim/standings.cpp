#include "shared/sim/standings.hpp"

#include <tuple>

namespace tutti {
namespace {

using Merit = std::tuple<std::int64_t, int, int>;  // Less is better.

Merit merit_of(const Avatar& avatar) {
  return {-avatar.furthest.units, avatar.hits, avatar.dashes};
}

}  // namespace

std::vector<Standing> standings(const Match& match, LevelTime level_length) {
  std::vector<Merit> merits;
  for (const Avatar& avatar : match.avatars) {
    if (avatar.ranked) merits.push_back(merit_of(avatar));
  }
  std::ranges::sort(merits);

  const auto length = static_cast<double>(std::max<std::int64_t>(level_length.units, 1));
  std::vector<Standing> all;
  all.reserve(match.avatars.size());
  for (const Avatar& avatar : match.avatars) {
    const auto better = std::ranges::lower_bound(merits, merit_of(avatar)) - merits.begin();
    all.push_back(
        {.rank = avatar.ranked ? static_cast<int>(better) + 1 : 0,
         .hits = avatar.hits,
         .lives = avatar.lives,
         .dashes = avatar.dashes,
         .progress = static_cast<float>(static_cast<double>(avatar.furthest.units) / length),
         .position = avatar.position});
  }
  return all;
}

}  // namespace tutti
