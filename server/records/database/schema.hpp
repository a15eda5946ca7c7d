#pragma once

#include "server/records/database/database.hpp"

namespace tutti {

// The script at index n takes a database from version n to n + 1. A released one never changes.
[[nodiscard]] std::span<const std::string_view> schema_steps();

// Runs the steps that the database lacks, all in one transaction. It refuses, untouched, a database
// that is newer or another program's.
Status migrate(Database& database, std::span<const std::string_view> steps);

// Belongs inside a transaction. A blank database gives 0, and one that `migrate` refuses an Error.
Result<int> known_schema_version(Database& database);

}  // namespace tutti
