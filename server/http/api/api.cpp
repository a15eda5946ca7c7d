#include "server/http/api/api.hpp"

#include "protocol/messages/member_messages.hpp"
#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/http/api/page_files.hpp"

namespace tutti {
namespace {

using AnswerFunction = WebReply (*)(ApiContext&, const WebRequest&);

WebReply api_description(ApiContext& /*context*/, const WebRequest& /*request*/) {
  return {.body =
#include "server/http/openapi.json.inc"
  };
}

Route api_route(ApiContext& context, std::string method, std::string path, AnswerFunction answer,
                std::size_t max_body_bytes, std::map<std::string, std::string> headers = {}) {
  const auto answer_or_refuse = [&context, answer,
                                 headers = std::move(headers)](const WebRequest& request) {
    WebReply reply;
    try {
      reply = answer(context, request);
    } catch (const Refused& refused) {
      reply = refusal(refused.status, refused.sentence);
    }
    reply.headers.insert(headers.begin(), headers.end());
    return reply;
  };
  return {std::move(method), std::move(path), answer_or_refuse, max_body_bytes};
}

}  // namespace

std::vector<Route> api_routes(ApiContext& context) {
  const auto for_anyone = [&](std::string path, AnswerFunction answer) {
    return api_route(context, "GET", std::move(path), answer, 0,
                     {{"Access-Control-Allow-Origin", "*"}});
  };
  // The secret travels in a header that no other site may have a browser send, and in no cookie.
  const auto for_moderators = [&](std::string method, const std::string& path,
                                  AnswerFunction answer) {
    return api_route(context, std::move(method), "/api/v1/moderation/" + path, answer,
                     kMaxDecisionBytes, {{"Cache-Control", "no-store"}});
  };
  std::vector routes{
      for_anyone("/healthz", answers::health),
      for_anyone("/readyz", answers::readiness),
      api_route(context, "GET", "/metrics", answers::metrics, 0),
      for_anyone("/api/v1/openapi.json", api_description),
      for_anyone("/api/v1/status", answers::status),
      for_anyone("/api/v1/rooms", answers::rooms),
      for_anyone("/api/v1/servers", answers::servers),
      for_anyone("/api/v1/keys", answers::keys),
      for_anyone("/api/v1/boards", answers::boards),
      for_anyone("/api/v1/boards/{board}", answers::board),
      for_anyone("/api/v1/matches", answers::matches),
      for_anyone("/api/v1/matches/{match}", answers::match),
      for_anyone("/api/v1/matches/{match}/replay", answers::replay),
      for_anyone("/api/v1/matches/{match}/bundle", answers::bundle),
      for_anyone("/api/v1/players", answers::players),
      for_anyone("/api/v1/players/{player}/runs", answers::player_runs),
      for_anyone("/api/v1/levels/{level}", answers::level),
      api_route(context, "POST", "/api/v1/verify", answers::verify,
                context.settings.verify_max_bytes),
      api_route(context, "POST", "/api/v1/replays", answers::publish, kMaxPublishedBytes),
      api_route(context, "POST", std::string{kMemberPath}, answers::member, kMaxMemberMessageBytes),
      for_moderators("POST", "sign-in", answers::open_session),
      for_moderators("POST", "sign-out", answers::end_session),
      for_moderators("GET", "me", answers::moderator),
      for_moderators("GET", "flagged", answers::flagged),
      for_moderators("GET", "reports", answers::reports),
      for_moderators("GET", "players/{player}", answers::dossier),
      for_moderators("GET", "audit", answers::audit),
      for_moderators("GET", "matches/{match}/bundle", answers::any_bundle),
      for_moderators("POST", "decisions", answers::decide),
      for_moderators("GET", "rooms", answers::live_rooms),
      for_moderators("POST", "orders", answers::order),
  };
  std::ranges::move(page_routes(context.tuttictl.parent_path() / "../share/tutti"),
                    std::back_inserter(routes));
  return routes;
}

}  // namespace tutti
