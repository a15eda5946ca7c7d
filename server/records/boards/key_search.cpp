#include "server/records/key_search.hpp"

#include "server/records/database/database.hpp"

namespace tutti {

Result<std::vector<PublicKey>> recorded_keys_beginning(Store& store, std::string_view prefix) {
  return database_of(store).read([&]() -> Result<std::vector<PublicKey>> {
    return database_of(store).column<PublicKey>(
        "SELECT player FROM runs WHERE player BETWEEN ?1 AND ?2 UNION SELECT subject FROM "
        "decisions "
        "WHERE topic = 'ban' AND length(subject) = 64 AND subject BETWEEN ?1 AND ?2 LIMIT 8",
        prefix, std::string{prefix} + "g");
  });
}

Result<std::vector<PublicKey>> recorded_keys_named(Store& store, std::string_view name) {
  return database_of(store).read([&]() -> Result<std::vector<PublicKey>> {
    return database_of(store).column<PublicKey>(
        "SELECT DISTINCT player FROM runs WHERE name = ? LIMIT 8", name);
  });
}

}  // namespace tutti
