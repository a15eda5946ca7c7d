#include "server/http/api/asking.hpp"

#include <fmt/format.h>

#include "server/host/log.hpp"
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
    : offset_(asked_number(request, "offset", 0, 1'000'000, 0)),
      limit_(asked_number(request, "limit", 1, kMaxApiPageSize, PageRange{}.limit)) {}

WebJson public_player_json(const PlayerInfo& player) {
  return {{"name", player.name},
          {"key", player.key.hex()},
          {"fingerprint", fingerprint_of(player.key).hex()},
          {"bot", player.bot}};
}

WebJson public_rules_json(const MatchOptions& options) {
  return {{"mode", mode_name(options.mode)},
          {"lives", options.lives},
          {"speed", options.speed / 100.0}};
}

}  // namespace tutti
