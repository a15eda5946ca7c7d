#include "protocol/link/query/query_answers.hpp"

#include <algorithm>

#include "protocol/messages/messages.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

Bytes datagram_of_kind(char kind) {
  return {0xff, 0xff, 0xff, 0xff, static_cast<std::uint8_t>(kind)};
}

std::string take_query_text(ByteReader& in, std::size_t max_bytes = kMaxLabelBytes) {
  const ByteView text = in.take(std::ranges::find(in.rest(), 0) - in.rest().begin());
  in.take(1);
  return printable(text_of(text), max_bytes);
}

}  // namespace

Bytes query_datagram(char kind, std::optional<std::uint32_t> challenge) {
  Bytes out = datagram_of_kind(kind);
  if (kind == 'T') append(out, bytes_of({"Source Engine Query\0", 20}));
  if (challenge) write_fixed(*challenge, out);
  return out;
}

Bytes pointer_datagram(std::uint16_t game_port) {
  Bytes out = datagram_of_kind('P');
  write_fixed(game_port, out);
  return out;
}

QueryAnswers::Heard QueryAnswers::take(ByteView datagram) {
  ByteReader in{datagram};
  if (in.fixed<std::uint32_t>() != kNoChannel.value) return Heard::nonsense;
  switch (in.fixed<std::uint8_t>()) {
    case 'P':
      game_port_ = in.fixed<std::uint16_t>();
      return game_port_ == 0 ? Heard::nonsense : Heard::pointer;
    case 'A':
      challenge_ = in.fixed<std::uint32_t>();
      return in.ran_out() ? Heard::nonsense : Heard::challenge;
    case 'I': return take_info(in) ? Heard::info : Heard::nonsense;
    case 'E': return take_rules(in) ? Heard::rules : Heard::nonsense;
    default: return Heard::nonsense;
  }
}

bool QueryAnswers::take_info(ByteReader& in) {
  in.take(1);  // The query's own version.
  ListedServer server{{take_query_text(in)}};
  map_ = take_query_text(in, kMaxShownTitleBytes);
  const std::string folder = take_query_text(in);
  take_query_text(in);  // The game's title.
  in.take(5);           // The app id, and counts that the rules give in full.
  server.hosted = in.fixed<std::uint8_t>() == 'l';
  in.take(3);
  server.version = take_query_text(in);
  if (in.ran_out() || folder != "tutti") return false;
  info_ = std::move(server);
  return true;
}

bool QueryAnswers::take_rules(ByteReader& in) {
  rules_.clear();
  for (int left = in.fixed<std::uint16_t>(); left > 0 && !in.ran_out(); --left) {
    const std::string name = take_query_text(in);
    rules_[name] = take_query_text(in);
  }
  if (in.ran_out()) rules_.clear();
  return !rules_.empty();
}

std::string QueryAnswers::rule(const std::string& name) const {
  const auto found = rules_.find(name);
  return found != rules_.end() ? found->second : "";
}

int QueryAnswers::number(const std::string& name) const {
  return static_cast<int>(
      std::clamp<std::int64_t>(parse_whole(rule(name)).value_or(0), 0, 1 << 30));
}

std::optional<ListedServer> QueryAnswers::server() const {
  const std::optional<PublicKey> key = PublicKey::parse(rule("key"));
  if (!info_ || !key) return std::nullopt;
  ListedServer server = *info_;
  server.key = *key;
  server.protocol_version = number("protocol_version");
  server.rules_version = number("rules_version");
  server.players = number("players");
  server.bots = std::min(number("bots"), server.players);
  server.max_players = number("max_players");
  server.rooms = number("rooms");
  server.rooms_to_spare = number("rooms_to_spare");
  server.max_upload_bytes = number("max_upload_bytes");
  server.locked = number("password") != 0;
  if (rules_.contains("room")) {
    server.open_rooms = {{rule("room"), map_, rule("room_mode"), number("room_players"),
                          std::min(number("room_bots"), number("room_players")),
                          number("room_capacity"), number("room_playing") != 0}};
  }
  return server;
}

}  // namespace tutti
