#include "protocol/link/invite.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <uriparser/Uri.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view kInviteScheme = "tutti://";

std::string percent_encoded(const std::string& text) {
  std::string encoded(3 * text.size(), '\0');
  encoded.resize(uriEscapeA(text.c_str(), encoded.data(), URI_FALSE, URI_FALSE) - encoded.data());
  return encoded;
}

Result<std::string> decoded_room(std::string_view text) {
  // No room's name holds one, and the library would take it for the end of the text.
  if (text.find('\0') != std::string_view::npos || text.find("%00") != std::string_view::npos)
    return Error{"the invite's room has a zero byte", ErrorKind::usage};
  std::string decoded{text};
  decoded.resize(uriUnescapeInPlaceA(decoded.data()) - decoded.data());
  // The library passes over a broken escape, and each sound one shortens the text by two.
  if (std::ssize(text) - std::ssize(decoded) != 2 * std::ranges::count(text, '%'))
    return Error{"the invite's room has a % without two hex digits", ErrorKind::usage};
  return decoded;
}

// Cuts `text` at the first `mark`, and gives what followed it.
std::optional<std::string_view> cut_at(char mark, std::string_view& text) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  return std::exchange(text, text.substr(0, at)).substr(at + 1);
}

}  // namespace

Result<Invite> Invite::parse(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with(kInviteScheme)) text.remove_prefix(kInviteScheme.size());
  Invite invite;
  if (const std::optional<std::string_view> key = cut_at('#', text)) {
    invite.key = PublicKey::parse(*key);
    if (!invite.key)
      return Error{"the invite's key is not 64 hex digits; was it cut short?", ErrorKind::usage};
  }
  const Result<std::string> room = decoded_room(cut_at('/', text).value_or(""));
  if (!room) return room.error();
  invite.room = *room;
  const Result<HostPort> server = HostPort::parse(text);
  if (!server) return Error{server.error().message, ErrorKind::usage};
  invite.server = *server;
  return invite;
}

std::string Invite::text() const {
  return fmt::format("{}{}/{}{}", kInviteScheme, server.text(), percent_encoded(room),
                     key ? "#" + key->hex() : "");
}

}  // namespace tutti
