// What moderators see once they have signed in.

#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/records/chat_log.hpp"
#include "server/records/queries.hpp"

namespace tutti::answers {
namespace {

constexpr int kDossierLength = 20;  // Of each of its lists.

template <class Items, class Describe>
WebJson list_json(const Items& items, Describe describe) {
  WebJson list = WebJson::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

WebJson flag_json(const RunFlag& flag) {
  const std::optional<RunId> other = flag.other_run();
  return {{"kind", flag.kind},
          {"figure", flag.figure},
          {"detail", flag.detail},
          {"resembles", other ? WebJson(other->text()) : WebJson{}}};
}

WebJson reviewed_run_json(const RunRecord& run) {
  WebJson json = public_run_json(run);
  json.update({{"run", run.id.text()},
               {"cleared", run.cleared},
               {"flags", list_json(run.flags, flag_json)}});
  return json;
}

WebJson live_player_json(const LivePlayer& present) {
  WebJson json = person_json(present.player);
  json["muted"] = present.is_muted;
  return json;
}

WebJson live_room_json(const LiveRoom& room) {
  return {{"name", room.name},
          {"level_title", room.level_title},
          {"playing", room.playing},
          {"private", room.is_private},
          {"players", list_json(room.players, live_player_json)}};
}

WebJson server_rooms_json(const ServerRooms& server) {
  return {
      {"id", server.id}, {"name", server.name}, {"rooms", list_json(server.rooms, live_room_json)}};
}

}  // namespace

WebReply open_session(ApiContext& context, const WebRequest& request) {
  const std::string secret = borne_secret(context, request);
  RecordsVisit visit{context, context.moderations};
  const std::optional<SignedIn> signed_in = stored(sign_in(visit.store, secret, unix_now()));
  if (!signed_in) throw wrong_secret(context, request, secret);
  for (const std::string& good : {secret, signed_in->session})
    context.gate.note_right(caller_of(context, request), good);
  WebJson json = moderator_json(signed_in->moderator);
  json["session"] = signed_in->session;
  return json_reply(json);
}

WebReply end_session(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  stored(sign_out(visit.store, borne_secret(context, request)));
  return json_reply({{"message", "signed out"}});
}

WebReply moderator(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  WebJson json = moderator_json(visit.moderator);
  json.update({{"flags_waiting", stored(count_flagged_runs(visit.store))},
               {"reports_waiting", stored(count_open_reports(visit.store))}});
  return json_reply(json);
}

WebReply flagged(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  const AskedPage page{request};
  return page.reply("runs", stored(flagged_runs(visit.store, page.range())), reviewed_run_json);
}

WebReply reports(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  const AskedPage page{request};
  return page.reply("reports", stored(open_reports(visit.store, page.range())), kept_report_json);
}

WebReply dossier(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  Store& store = visit.store;
  const PublicKey key = asked_player(store, request, Audience::moderators);
  const AskedPage page{request};
  const PageRange latest{.limit = kDossierLength};
  return page.reply(
      "runs", stored(player_history(store, key, page.range(), Audience::moderators)),
      reviewed_run_json,
      {{"key", key.hex()},
       {"fingerprint", fingerprint_of(key).hex()},
       {"decisions", list_json(stored(audit_log(store, key.hex(), latest)), decision_json)},
       {"reports", list_json(stored(reports_about(store, key, latest)), kept_report_json)},
       {"chat", list_json(stored(kept_lines(store, {.speaker = key}, latest)), said_line_json)}});
}

WebReply audit(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  const AskedPage page{request};
  return page.reply("decisions",
                    stored(audit_log(visit.store, request.parameter("about"), page.range())),
                    decision_json);
}

WebReply live_rooms(ApiContext& context, const WebRequest& request) {
  const ModeratorVisit visit{context, request};
  const std::shared_ptr<const ServerStatus> now = context.server.status();
  std::vector<ServerRooms> all = context.community->rooms_of_members();
  all.insert(all.begin(), {"", now->name, now->hub.live_rooms(SIZE_MAX, SIZE_MAX)});
  return json_reply({{"servers", list_json(all, server_rooms_json)}});
}

}  // namespace tutti::answers
