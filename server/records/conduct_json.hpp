#pragma once

#include <nlohmann/json.hpp>

#include "server/records/moderators.hpp"
#include "server/records/reports.hpp"

namespace tutti {

// What `tuttictl --json` and the moderators' API give alike.

[[nodiscard]] nlohmann::ordered_json person_json(const PlayerInfo& player);
[[nodiscard]] nlohmann::ordered_json moderator_json(const Moderator& moderator);
[[nodiscard]] nlohmann::ordered_json decision_json(const Decision& decision);
[[nodiscard]] nlohmann::ordered_json said_line_json(const SaidLine& line);
[[nodiscard]] nlohmann::ordered_json kept_report_json(const KeptReport& kept);

}  // namespace tutti
