#pragma once

#include "server/records/database/database.hpp"
#include "server/records/moderation.hpp"

namespace tutti {

// Both belong inside a transaction.

[[nodiscard]] std::optional<Decision> decision_in_force(Database& database, std::string_view topic,
                                                        std::string_view subject);

// Adds the decision to the audit log and its file, and redraws the boards that it concerns.
Result<Decision> log_decision(Store& store, std::string_view topic, Decision decision);

// In a transaction of its own.
Result<Decision> log_note(Store& store, Action action, std::string_view subject,
                          const Author& author);
[[nodiscard]] bool is_name_of_a_note(std::string_view action);

}  // namespace tutti
