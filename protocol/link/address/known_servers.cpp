#include "protocol/link/address/known_servers.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxKnownServersFile = std::size_t{4} << 20;

struct KnownKey {
  std::size_t line = 0;  // Counted from 0.
  PublicKey key;
};

// Gives the last line about `server`. A damaged line is an error: skipping it would silently trust
// whoever answers next.
Result<std::optional<KnownKey>> find_known_key(const TextLines& lines, const HostPort& server,
                                               const std::filesystem::path& file) {
  std::optional<KnownKey> found;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trimmed(lines[index]);
    if (is_blank_or_comment(line)) continue;
    const std::string_view address = line.substr(0, line.find_first_of(" \t"));
    const Result<HostPort> named = HostPort::parse(address);
    const std::optional<PublicKey> key = PublicKey::parse(trimmed(line.substr(address.size())));
    if (!named || !key) {
      return Error{fmt::format("line {} of {} should be HOST:PORT and a key: mend or delete it",
                               index + 1, printable(file.string()))};
    }
    if (named->text() == server.text()) found = {index, *key};
  }
  return found;
}

enum class IfKnown : std::uint8_t { keep, replace };

// Gives the key that the file holds for `server` afterwards.
Result<PublicKey> note_key(const std::filesystem::path& file, const HostPort& server,
                           const PublicKey& key, IfKnown if_known) {
  PublicKey held;
  const Status noted = update_lines(file, kMaxKnownServersFile, [&](TextLines& lines) -> Status {
    const Result<std::optional<KnownKey>> found = find_known_key(lines, server, file);
    if (!found) return found.error();
    const std::optional<KnownKey>& known = *found;
    held = known && if_known == IfKnown::keep ? known->key : key;
    if (known && known->key == held) return Ok{};
    (known ? lines[known->line] : lines.emplace_back()) = server.text() + " " + key.hex();
    return Ok{};
  });
  if (!noted) return Error{noted.error().message, ErrorKind::unreadable};
  return held;
}

}  // namespace

Status KnownServers::check(const HostPort& server, const PublicKey& key) const {
  const Result<PublicKey> held = note_key(file_, server, key, IfKnown::keep);
  if (!held) return held.error();
  if (*held == key) return Ok{};
  return Error{
      fmt::format("The key of {} has changed since you last played there. Someone may be posing as "
                  "that server. If its owner confirms the new key, connect with --accept-key {}",
                  server.text(), key.hex())};
}

Status KnownServers::remember(const HostPort& server, const PublicKey& key) const {
  const Result<PublicKey> held = note_key(file_, server, key, IfKnown::replace);
  if (!held) return held.error();
  return Ok{};
}

}  // namespace tutti
