#pragma once

#include "server/http/api/api.hpp"

// One function for each route; openapi.json says what each gives.
namespace tutti::answers {

WebReply health(ApiContext& context, const WebRequest& request);
WebReply readiness(ApiContext& context, const WebRequest& request);
WebReply metrics(ApiContext& context, const WebRequest& request);
WebReply status(ApiContext& context, const WebRequest& request);
WebReply rooms(ApiContext& context, const WebRequest& request);

WebReply servers(ApiContext& context, const WebRequest& request);
WebReply member(ApiContext& context, const WebRequest& request);

WebReply boards(ApiContext& context, const WebRequest& request);
WebReply board(ApiContext& context, const WebRequest& request);
WebReply matches(ApiContext& context, const WebRequest& request);
WebReply match(ApiContext& context, const WebRequest& request);
WebReply players(ApiContext& context, const WebRequest& request);
WebReply keys(ApiContext& context, const WebRequest& request);
WebReply player_runs(ApiContext& context, const WebRequest& request);

WebReply replay(ApiContext& context, const WebRequest& request);
WebReply bundle(ApiContext& context, const WebRequest& request);
WebReply level(ApiContext& context, const WebRequest& request);
WebReply verify(ApiContext& context, const WebRequest& request);
WebReply publish(ApiContext& context, const WebRequest& request);

// For moderators.
WebReply open_session(ApiContext& context, const WebRequest& request);
WebReply end_session(ApiContext& context, const WebRequest& request);
WebReply moderator(ApiContext& context, const WebRequest& request);
WebReply flagged(ApiContext& context, const WebRequest& request);
WebReply reports(ApiContext& context, const WebRequest& request);
WebReply dossier(ApiContext& context, const WebRequest& request);
WebReply audit(ApiContext& context, const WebRequest& request);
WebReply any_bundle(ApiContext& context, const WebRequest& request);
WebReply decide(ApiContext& context, const WebRequest& request);
WebReply live_rooms(ApiContext& context, const WebRequest& request);
WebReply order(ApiContext& context, const WebRequest& request);

}  // namespace tutti::answers
