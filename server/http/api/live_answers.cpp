// What the server is doing now.

#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/records/publish_queue.hpp"
#include "server/records/queries.hpp"

namespace tutti::answers {
namespace {

constexpr std::array kServerPhaseNames{"serving", "draining", "stopping"};

WebJson room_json(const RoomSnapshot& room, const HubSnapshot& hub) {
  WebJson json{{"name", room.summary.name},         {"playing", room.summary.playing},
               {"locked", room.summary.locked},     {"members", room.summary.members},
               {"capacity", room.summary.capacity}, {"level_title", room.summary.level_title}};
  json.update(public_rules_json(room.options));
  WebJson& players = json["players"] = WebJson::array();
  if (room.summary.locked) {  // Who is in it, and what they play, is private.
    for (const char* field : {"level_title", "mode", "lives", "speed"}) json[field] = nullptr;
    return json;
  }
  for (const PlayerSnapshot& member : hub.players) {
    if (member.room != room.summary.name) continue;
    players.push_back(person_json(member.player));
    players.back()["spectator"] = member.spectator;
  }
  return json;
}

// The other metrics matter most when the disk fails.
StorageFigures storage_figures(ApiContext& context) {
  StorageFigures figures;
  std::error_code fault;
  const std::filesystem::space_info space = std::filesystem::space(context.data_dir, fault);
  if (!fault) figures.space = space;
  try {
    RecordsVisit visit{context, context.scrapes};
    if (context.publisher != nullptr)
      figures.publish_queue = stored(publish_queue_size(visit.store));
    figures.flagged_runs = stored(count_flagged_runs(visit.store));
    figures.open_reports = stored(count_open_reports(visit.store, PassedOn::left_out));
  } catch (const Refused&) {
    return figures;
  }
  return figures;
}

}  // namespace

WebReply health(ApiContext& context, const WebRequest& /*request*/) {
  if (context.server.status()->is_healthy(steady_now())) return json_reply({{"ok", true}});
  return refusal(HttpStatus::unavailable, "One of the server's loops is stuck.");
}

WebReply readiness(ApiContext& context, const WebRequest& request) {
  if (!context.server.status()->is_draining()) return health(context, request);
  return refusal(HttpStatus::unavailable, "The server is draining, and starts no match.");
}

WebReply metrics(ApiContext& context, const WebRequest& /*request*/) {
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8",
          .body = metrics_text(*context.server.status(), context.counters.totals(),
                               context.publisher, storage_figures(context))};
}

WebReply status(ApiContext& context, const WebRequest& /*request*/) {
  const std::shared_ptr<const ServerStatus> now = context.server.status();
  WebJson levels = WebJson::array();
  for (const LevelSummary& offered : now->levels) {
    levels.push_back({{"name", offered.name},
                      {"title", offered.title},
                      {"id", offered.id.hex()},
                      {"seconds", offered.seconds}});
  }
  return json_reply({{"name", now->name},
                     {"message_of_the_day", now->message_of_the_day},
                     {"version", now->version},
                     {"rules_version", kRulesVersion},
                     {"port", now->public_address.port != 0 ? now->public_address.port : now->port},
                     {"public_host", now->public_address.host},
                     {"is_member", now->community.is_member},
                     {"identity", now->identity.hex()},
                     {"signing_key", now->signing_key.hex()},
                     {"has_password", now->has_password},
                     {"phase", kServerPhaseNames.at(static_cast<std::size_t>(now->phase))},
                     {"healthy", now->is_healthy(steady_now())},
                     {"uptime_seconds", static_cast<std::int64_t>(in_seconds(now->uptime()))},
                     {"players", now->hub.players.size()},
                     {"max_players", now->max_players},
                     {"rooms", now->hub.rooms.size()},
                     {"max_rooms", now->max_rooms},
                     {"running_matches", now->running_matches},
                     {"levels", std::move(levels)}});
}

WebReply rooms(ApiContext& context, const WebRequest& request) {
  const AskedPage page{request};
  const Turn turn{context.queries};
  const std::shared_ptr<const ServerStatus> now = context.server.status();
  std::vector<RoomSnapshot> listed = now->hub.rooms;
  std::erase_if(listed, [after = page.range().after](const RoomSnapshot& room) {
    return room.unlisted || (!after.empty() && room.summary.name <= after);
  });
  return page.reply("rooms", page.cut_from(listed),
                    [&](const RoomSnapshot& room) { return room_json(room, now->hub); });
}

}  // namespace tutti::answers
