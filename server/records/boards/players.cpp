#include "server/records/players.hpp"

#include <fmt/format.h>

#include "server/records/boards/visibility.hpp"
#include "server/records/database/database.hpp"

namespace tutti {

Result<std::vector<KnownPlayer>> players_named(Store& store, std::string_view text,
                                               const PageRange& range, Audience audience) {
  return database_of(store).read([&]() -> Result<std::vector<KnownPlayer>> {
    Statement row = database_of(store).query(
        fmt::format(
            "SELECT name, player, max(bot), count(*), sum(r.id IN (SELECT run FROM flags)), "
            "max(counted_at) AS last_played FROM {} r JOIN matches m ON m.id = r.match_id "
            "WHERE instr(lower(name), lower(?)) > 0 GROUP BY player, name "
            "ORDER BY last_played DESC, player, name LIMIT ? OFFSET ?",
            visible_runs(audience)),
        text, range.bounded_limit(), range.bounded_offset());
    std::vector<KnownPlayer> found;
    while (row.step()) {
      found.push_back({{row.take<std::string>(), row.take<PublicKey>(), row.take<bool>()},
                       row.take<int>(),
                       row.take<int>(),
                       row.take<UnixTime>()});
    }
    return found;
  });
}

}  // namespace tutti
