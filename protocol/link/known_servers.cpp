#include "protocol/link/known_servers.hpp"

#include <map>

#include <fmt/core.h>

#include "shared/core/files.hpp"
#include "shared/core/lines.hpp"

namespace tutti {
namespace {

using KeysByServer = std::map<std::string, PublicKey>;

constexpr std::size_t kMaxKnownServersFile = std::size_t{4} << 20;

// A damaged line is an error: skipping it would silently trust whoever answers next.
Result<KeysByServer> read_known_keys(const std::filesystem::path& file) {
  KeysByServer keys;
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return keys;
  const Result<Bytes> content = read_file(file, kMaxKnownServersFile);
  if (!content) return content.error();

  std::string_view rest = text_of(*content);
  for (int number = 1; !rest.empty(); ++number) {
    std::string_view line = take_until('\n', rest);
    if (line.empty()) continue;
    const Result<HostPort> server = HostPort::parse(take_until(' ', line));
    const std::optional<PublicKey> key = PublicKey::parse(trimmed(line));
    if (!server || !key) {
      return Error{fmt::format("line {} of {} should be HOST:PORT and a key: mend or delete it",
                               number, file.string())};
    }
    keys[server->text()] = *key;
  }
  return keys;
}

}  // namespace

Status KnownServers::check(const HostPort& server, const PublicKey& key) const {
  const Result<KeysByServer> keys = read_known_keys(file_);
  if (!keys) return keys.error();
  const auto known = keys->find(server.text());
  if (known == keys->end()) return remember(server, key);
  if (known->second == key) return Ok{};
  return Error{
      fmt::format("The key of {} has changed since you last played there. Someone may be posing as "
                  "that server. If its owner confirms the new key, connect with --accept-key {}",
                  server.text(), key.hex())};
}

Status KnownServers::remember(const HostPort& server, const PublicKey& key) const {
  Result<KeysByServer> keys = read_known_keys(file_);
  if (!keys) return keys.error();
  (*keys)[server.text()] = key;
  std::string content;
  for (const auto& [name, known] : *keys) content += fmt::format("{} {}\n", name, known.hex());
  return write_file(file_, bytes_of(content));
}

}  // namespace tutti
