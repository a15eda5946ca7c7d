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
WebReply player_runs(ApiContext& context, const WebRequest& request);

WebReply replay(ApiContext& context, const WebRequest& request);
WebReply bundle(ApiContext& context, const WebRequest& request);
WebReply level(ApiContext& context, const WebRequest& request);
WebReply verify(ApiContext& context, const WebRequest& request);
WebReply publish(ApiContext& context, const WebRequest& request);

}  // namespace tutti::answers
