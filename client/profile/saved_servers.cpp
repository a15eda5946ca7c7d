#include "client/profile/saved_servers.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/messages/messages.hpp"
#include "shared/core/text.hpp"
#include "shared/system/line_file.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxSavedServersBytes = std::size_t{256} << 10;

}  // namespace

Result<SavedServer> SavedServers::parse(std::string_view line) const {
  line = trimmed(line);
  const std::string_view address = line.substr(0, line.find_first_of(" \t"));
  const Result<Invite> invite = Invite::parse(address);
  if (!invite) return invite.error();
  if (kind_ == Kind::communities && !invite->key)
    return Error{"a community's invite must end with its key"};
  const std::string name = printable(trimmed(line.substr(address.size())), kMaxLabelBytes);
  return SavedServer{*invite, name.empty() ? invite->server.text() : name};
}

bool SavedServers::names(std::string_view line, const Invite& invite) const {
  const Result<SavedServer> saved = parse(line);
  return saved && (kind_ == Kind::communities ? saved->invite.key == invite.key
                                              : saved->invite.server == invite.server);
}

std::vector<SavedServer> SavedServers::read(std::vector<std::string>& faults) const {
  const Result<TextLines> lines = read_lines(file_, kMaxSavedServersBytes);
  if (!lines) faults.push_back(lines.error().message);
  std::vector<SavedServer> servers;
  for (std::size_t index = 0; lines && index < lines->size(); ++index) {
    if (is_blank_or_comment((*lines)[index])) continue;
    Result<SavedServer> saved = parse((*lines)[index]);
    if (saved && servers.size() == limit()) saved = Error{fmt::format("the limit is {}", limit())};
    if (saved) {
      servers.push_back(*std::move(saved));
    } else {
      faults.push_back(fmt::format("line {} of {} was ignored: {}", index + 1,
                                   printable(file_.string()), saved.error().message));
    }
  }
  return servers;
}

Status SavedServers::add(const SavedServer& server) const {
  return update_lines(file_, kMaxSavedServersBytes, [&](TextLines& lines) -> Status {
    auto place = std::ranges::find_if(
        lines, [&](const std::string& line) { return names(line, server.invite); });
    if (place == lines.end()) {
      const auto count = std::ranges::count_if(
          lines, [&](const std::string& line) { return static_cast<bool>(parse(line)); });
      if (std::cmp_greater_equal(count, limit())) {
        return Error{fmt::format("you have the limit of {} {}; remove one first", limit(),
                                 kind_ == Kind::communities ? "communities" : "favourites")};
      }
      place = lines.emplace(place);
    }
    *place = server.invite.text() + " " + printable(server.name, kMaxLabelBytes);
    return Ok{};
  });
}

Status SavedServers::remove(const Invite& invite) const {
  return update_lines(file_, kMaxSavedServersBytes, [&](TextLines& lines) {
    std::erase_if(lines, [&](const std::string& line) { return names(line, invite); });
    return Ok{};
  });
}

}  // namespace tutti
