#include "server/http/api/asking.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/host/log.hpp"
#include "server/records/queries.hpp"
#include "shared/core/lines.hpp"
#include "shared/core/names.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

int asked_number(const WebRequest& request, const std::string& name, int least, int most,
                 int otherwise) {
  if (!request.parameters.contains(name)) return otherwise;
  const std::optional<std::int64_t> number = parse_whole(request.parameter(name));
  if (number && *number >= least && *number <= most) return static_cast<int>(*number);
  throw Refused{HttpStatus::bad_request,
                fmt::format("'{}' must be a whole number from {} to {}.", name, least, most)};
}

}  // namespace

Refused storage_failure(const Error& error) {
  log_warning("an HTTP request failed: " + error.message);
  return {HttpStatus::unavailable, "The server cannot use its records just now; its log says why."};
}

Turn::Turn(Quota& turns) : share_(turns) {
  if (!share_.take()) throw Refused{HttpStatus::unavailable, "The server is busy; try again."};
}

RecordsVisit::RecordsVisit(const ApiContext& context, Quota& turns)
    : turn(turns), store(stored(Store::open(context.data_dir, Store::IfMissing::refuse))) {}

AskedPage::AskedPage(const WebRequest& request)
    : after_(request.parameter("after")),
      offset_(asked_number(request, "offset", 0, 1'000'000, 0)),
      limit_(asked_number(request, "limit", 1, kMaxApiPageSize, PageRange{}.limit)) {}

IpAddress caller_of(const ApiContext& context, const WebRequest& request) {
  return context.settings.is_behind_proxy ? request.forwarded_for.value_or(request.from)
                                          : request.from;
}

std::string borne_secret(ApiContext& context, const WebRequest& request) {
  std::string_view rest = request.authorization;
  if (case_folded(take_until(' ', rest)) != "bearer" || trimmed(rest).empty())
    throw Refused{HttpStatus::unauthorized,
                  "This is for moderators: send 'Authorization: Bearer TOKEN'."};
  if (!context.gate.may_try(caller_of(context, request), trimmed(rest)))
    throw Refused{HttpStatus::too_many_requests,
                  "Too many wrong tokens have come from your address; wait a minute."};
  return std::string{trimmed(rest)};
}

Refused wrong_secret(ApiContext& context, const WebRequest& request, std::string_view secret) {
  context.gate.note_wrong(caller_of(context, request), secret);
  return {HttpStatus::unauthorized, "That token, link or session is wrong, used up or over."};
}

// The secret is looked for before the turn is taken, so that those with none use up no turn.
ModeratorVisit::ModeratorVisit(ApiContext& context, const WebRequest& request, Quota& turns)
    : ModeratorVisit(context, request, turns, borne_secret(context, request)) {}

ModeratorVisit::ModeratorVisit(ApiContext& context, const WebRequest& request, Quota& turns,
                               const std::string& secret)
    : RecordsVisit(context, turns) {
  const std::optional<Moderator> found = stored(find_moderator(store, secret, unix_now()));
  if (!found) throw wrong_secret(context, request, secret);
  context.gate.note_right(caller_of(context, request), secret);
  moderator = *found;
}

void refuse_other_parameters(const WebRequest& request,
                             std::initializer_list<std::string_view> known) {
  for (const auto& [name, value] : request.parameters) {
    if (std::ranges::count(known, name) > 0) continue;
    throw Refused{HttpStatus::bad_request,
                  fmt::format("There is no parameter '{}'; this takes {}.", printable(name, 80),
                              fmt::join(known, ", "))};
  }
}

PublicKey asked_player(Store& store, const WebRequest& request, Audience audience) {
  const Result<PublicKey> key = resolve_player(store, request.parameter("player"), audience);
  if (key || key.error().kind == ErrorKind::unreadable) return stored(key);
  throw Refused{HttpStatus::not_found, "There is no such player: " + key.error().message + "."};
}

WebJson public_run_json(const RunRecord& run) {
  WebJson json = person_json(run.player);
  json.update({{"match", run.id.match.hex()},
               {"slot", run.id.slot.index},
               {"board", run.board.hex()},
               {"level_title", run.level_title},
               {"started_at", run.started_at},
               {"progress", run.progress},
               {"hits", run.hits},
               {"dashes", run.dashes},
               {"place", run.is_struck ? 0 : run.place},
               {"struck", run.is_struck},
               {"rank", run.rank},
               {"status", status_name(run.status)},
               {"status_text", status_text(run.status)},
               {"has_replay", run.has_replay}});
  return json;
}

WebJson public_rules_json(const MatchOptions& options) {
  return {{"mode", mode_name(options.mode)},
          {"lives", options.lives},
          {"speed", options.speed / 100.0}};
}

}  // namespace tutti
