#include "client/screens/parts/server_rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/screens/parts/match_options.hpp"
#include "protocol/link/server_list.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view kBetweenFacts = "  ·  ";

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Color color_of_ping(const std::optional<Duration>& ping) {
  using namespace std::chrono_literals;
  if (!ping) return faded(kQuietInk, 0.4F);
  return *ping < 100ms ? kGood : *ping < 250ms ? kCaution : kAlarm;
}

std::string how_it_was_found(const FoundServer& server) {
  if (server.is_nearby) return "Nearby";
  if (!server.community.empty()) return server.community;
  if (!server.is_recent) return "";
  return "You have played here" +
         (server.invite.room.empty() ? "" : ", in room " + printable(server.invite.room));
}

std::vector<std::string> cautions_about(const FoundServer& server) {
  std::vector<std::string> cautions;
  if (!is_compatible(*server.details)) cautions.emplace_back("Another version");
  if (server.details->locked) cautions.emplace_back("Password");
  if (!server.community.empty() && !server.details->ranked) cautions.emplace_back("Unranked");
  return cautions;
}

}  // namespace

// A name can say anything, so it stands alone. What is true of its bearer is on the line below.
ListRow row_of_server(const FoundServer& server) {
  std::vector<std::string> facts;
  if (server.is_favourite) facts.emplace_back("★ Favourite");
  if (!how_it_was_found(server).empty()) facts.emplace_back(how_it_was_found(server));
  ListRow row{.title = server.name, .note = "no answer", .marker = color_of_ping(server.ping)};
  if (const std::optional<ListedServer>& details = server.details) {
    std::ranges::move(cautions_about(server), std::back_inserter(facts));
    const std::size_t open = details->open_rooms.size();
    if (open > 0)
      facts.push_back(counted(open, "open room") + (open == kMaxOpenRoomsShown ? " or more" : ""));
    const std::string ping =
        server.ping
            ? std::to_string(std::chrono::ceil<std::chrono::milliseconds>(*server.ping).count())
            : "?";
    row.note = fmt::format("{}{}{} ms", counted(details->players, "player"), kBetweenFacts, ping);
    row.note_color = server.people() > 0 ? kInk : kQuietInk;
  }
  row.subtitle = fmt::to_string(fmt::join(facts, kBetweenFacts));
  return row;
}

ListRow row_of_open_room(const OpenRoom& room) {
  const Result<Mode> mode = parse_mode(room.mode);
  return {.title = room.name,
          .note = fmt::format("{}/{}", room.players, room.capacity),
          .marker = room.playing ? kCaution : kGood,
          .subtitle = fmt::format(
              "{1}{0}{2}{0}{3}", kBetweenFacts, room.playing ? "playing" : "waiting",
              mode ? mode_title(*mode) : std::string_view{room.mode}, room.level_title)};
}

ListRow row_of_community(const CommunityState& community) {
  ListRow row{.title = community.centre.name,
              .note = "asking…",
              .subtitle = community.centre.invite.server.text()};
  if (!community.servers) return row;
  const Result<std::size_t>& servers = *community.servers;
  row.note = servers ? counted(*servers, "server") : "away";
  row.note_color = servers ? kQuietInk : kAlarm;
  if (!servers) row.subtitle = capitalised(servers.error().message);
  return row;
}

std::string facts_of_server(const FoundServer& server) {
  if (!server.details) return "It has not answered.";
  const ListedServer& details = *server.details;
  std::vector<std::string> facts = cautions_about(server);
  facts.insert(
      facts.begin(),
      fmt::format("{} of {} players{}", details.players, details.max_players,
                  details.bots > 0 ? fmt::format(" ({})", counted(details.bots, "bot")) : ""));
  if (details.max_upload_bytes > 0) facts.emplace_back("Takes your levels");
  return fmt::to_string(fmt::join(facts, kBetweenFacts));
}

}  // namespace tutti
