#include "server/http/api/api.hpp"

#include "protocol/messages/member_messages.hpp"
#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"

namespace tutti {
namespace {

Route embedded_route(std::string path, std::string content_type, std::string content) {
  WebReply reply{.content_type = std::move(content_type), .body = std::move(content)};
  return {"GET", std::move(path),
          [reply = std::move(reply)](const WebRequest& /*request*/) { return reply; }};
}

}  // namespace

std::vector<Route> api_routes(ApiContext& context) {
  const auto by = [&context](WebReply (*answer)(ApiContext&, const WebRequest&)) {
    return [&context, answer](const WebRequest& request) {
      try {
        return answer(context, request);
      } catch (const Refused& refused) {
        return refusal(refused.status, refused.sentence);
      }
    };
  };
  return {
      embedded_route("/", "text/html; charset=utf-8",
#include "server/http/index.html.inc"
                     ),
      embedded_route("/page.css", "text/css; charset=utf-8",
#include "server/http/page.css.inc"
                     ),
      embedded_route("/page.js", "text/javascript; charset=utf-8",
#include "server/http/page.js.inc"
                     ),
      embedded_route("/icon.svg", "image/svg+xml",
#include "server/http/icon.svg.inc"
                     ),
      embedded_route("/api/v1/openapi.json", "application/json",
#include "server/http/openapi.json.inc"
                     ),
      {"GET", "/healthz", by(answers::health)},
      {"GET", "/readyz", by(answers::readiness)},
      {"GET", "/metrics", by(answers::metrics)},
      {"GET", "/api/v1/status", by(answers::status)},
      {"GET", "/api/v1/rooms", by(answers::rooms)},
      {"GET", "/api/v1/servers", by(answers::servers)},
      {"GET", "/api/v1/boards", by(answers::boards)},
      {"GET", "/api/v1/boards/{board}", by(answers::board)},
      {"GET", "/api/v1/matches", by(answers::matches)},
      {"GET", "/api/v1/matches/{match}", by(answers::match)},
      {"GET", "/api/v1/matches/{match}/replay", by(answers::replay)},
      {"GET", "/api/v1/matches/{match}/bundle", by(answers::bundle)},
      {"GET", "/api/v1/players/{player}/runs", by(answers::player_runs)},
      {"GET", "/api/v1/levels/{level}", by(answers::level)},
      {"POST", "/api/v1/verify", by(answers::verify), context.settings.verify_max_bytes},
      {"POST", "/api/v1/replays", by(answers::publish), kMaxPublishedBytes},
      {"POST", std::string{kMemberPath}, by(answers::member), kMaxMemberMessageBytes},
  };
}

}  // namespace tutti
