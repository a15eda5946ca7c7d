#include "server/records/pending_bans.hpp"

#include <fmt/format.h>

#include "server/records/disk_reserve.hpp"
#include "shared/core/lines.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

// The fields are the subject, who, at, until and the reason.
std::optional<Decision> parse_pending_ban(std::string_view line) {
  const auto next = [&] { return take_until('\t', line); };
  const Result<BanTarget> target = parse_ban_subject(next());
  const std::string who = printable(next(), kMaxModeratorBytes);
  const UnixTime at = parse_whole(next()).value_or(-1);
  const std::string_view until = next();
  const std::string reason = printable(next(), kMaxReasonBytes);
  if (!target || who.empty() || reason.empty() || at < 0 || at > kLatestBanTime)
    return std::nullopt;
  Decision made{
      .action = Action::ban, .subject = ban_subject(*target), .author = {who, reason, at}};
  if (until.empty()) return made;
  made.until = parse_whole(until);
  if (made.until <= at || made.until > kLatestBanTime) return std::nullopt;
  return made;
}

}  // namespace

Result<BanTarget> parse_ban_subject(std::string_view subject) {
  if (const std::optional<PublicKey> key = PublicKey::parse(subject)) return BanTarget{*key};
  const Result<AddressRange> range = AddressRange::parse(subject);
  if (!range) return range.error();
  return BanTarget{*range};
}

std::string ban_subject(const BanTarget& target) {
  const auto* key = std::get_if<PublicKey>(&target);
  return key != nullptr ? key->hex() : std::get<AddressRange>(target).text();
}

Result<std::vector<Decision>> read_pending_bans(const std::filesystem::path& data_dir,
                                                std::string_view name) {
  const std::filesystem::path file = data_dir / name;
  std::vector<Decision> bans;
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) return bans;
  constexpr std::size_t kMaxPendingBansFile = std::size_t{1} << 30;
  const Result<Bytes> content = read_file(file, kMaxPendingBansFile);
  if (!content) return content.error();
  std::string_view lines = text_of(*content);
  for (int number = 1; !lines.empty(); ++number) {
    const std::string_view line = take_until('\n', lines);
    if (line.empty()) continue;
    const std::optional<Decision> made = parse_pending_ban(line);
    if (!made) {
      return Error{fmt::format("{}:{} is no ban; mend or remove that line",
                               printable(file.string()), number),
                   ErrorKind::unreadable};
    }
    bans.push_back(*made);
  }
  return bans;
}

Status write_pending_bans(const std::filesystem::path& data_dir, const std::vector<Decision>& bans,
                          std::string_view name) {
  const std::filesystem::path file = data_dir / name;
  if (bans.empty()) {
    std::error_code fault;
    std::filesystem::remove(file, fault);
    if (fault) return path_error("remove", file, fault);
    return Ok{};
  }
  std::string text;
  for (const Decision& made : bans) {
    text += fmt::format("{}\t{}\t{}\t{}\t{}\n", made.subject, made.author.who, made.author.at,
                        made.until ? std::to_string(*made.until) : "", made.author.reason);
  }
  return with_reserve(data_dir, [&] { return write_file(file, bytes_of(text)); });
}

}  // namespace tutti
