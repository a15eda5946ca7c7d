#include "server/records/conduct_json.hpp"

namespace tutti {

using ConductJson = nlohmann::ordered_json;

ConductJson person_json(const PlayerInfo& player) {
  return {{"name", player.name},
          {"key", player.key.hex()},
          {"fingerprint", fingerprint_of(player.key).hex()},
          {"bot", player.bot}};
}

ConductJson moderator_json(const Moderator& moderator) {
  return {{"name", moderator.name},
          {"role", role_name(moderator.role)},
          {"added_at", moderator.added_at}};
}

ConductJson decision_json(const Decision& decision) {
  const auto or_null = [](const std::optional<std::int64_t>& number) {
    return number ? ConductJson(*number) : ConductJson{};
  };
  return {{"number", decision.number},        {"action", action_name(decision.action)},
          {"subject", decision.subject},      {"who", decision.author.who},
          {"at", decision.author.at},         {"reason", decision.author.reason},
          {"until", or_null(decision.until)}, {"undoes", or_null(decision.undoes)},
          {"undone", decision.undone}};
}

ConductJson said_line_json(const SaidLine& line) {
  return {{"at", line.at},
          {"room", line.room},
          {"speaker", person_json(line.speaker)},
          {"text", line.text}};
}

ConductJson kept_report_json(const KeptReport& kept) {
  const PlayerReport& report = kept.report;
  ConductJson chat = ConductJson::array();
  for (const SaidLine& line : report.chat) chat.push_back(said_line_json(line));
  return {{"number", kept.number},
          {"at", report.at},
          {"is_open", kept.is_open},
          {"server", kept.server_name},
          {"room", report.room},
          {"reporter", person_json(report.reporter)},
          {"accused", person_json(report.accused)},
          {"cause", kReportCauseNames.at(static_cast<std::size_t>(report.cause))},
          {"comment", report.comment},
          {"match", report.match ? ConductJson(report.match->hex()) : ConductJson{}},
          {"tick", report.tick.index},
          {"chat", std::move(chat)}};
}

}  // namespace tutti
