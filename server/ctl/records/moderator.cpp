#include "server/ctl/records/moderator.hpp"

#include <climits>

#include <fmt/format.h>

#include "server/ctl/data_argument.hpp"
#include "server/records/disk_reserve.hpp"
#include "shared/core/text.hpp"

namespace tutti {

ModeratorCommand::ModeratorCommand(Command command) : command_(command) {
  data_option(command_, flags_->data);
  command_.flag("--json", flags_->json, "Print the result as JSON");
}

ModeratorCommand& ModeratorCommand::subject(const std::string& name, const std::string& value,
                                            const std::string& help) {
  command_.option(name, value, flags_->subject, help);
  return *this;
}

ModeratorCommand& ModeratorCommand::paged() {
  flags_->is_paged = true;
  command_.option("--limit", {1, kMaxPageSize}, flags_->range.limit,
                  fmt::format("How many to show; {} by default", flags_->range.limit));
  command_.option("--offset", {0, INT_MAX}, flags_->range.offset, "How many to skip first");
  return *this;
}

ModeratorCommand& ModeratorCommand::deciding() {
  command_.option("--reason", "TEXT", flags_->author.reason, "Why, for the audit log");
  command_.require("--reason");
  command_.option("--by", "NAME", flags_->author.who, "Who decides. Default: your login name");
  return *this;
}

ModeratorCommand& ModeratorCommand::creating() {
  creates_ = true;
  return *this;
}

void ModeratorCommand::does(Work work) {
  command_.action([flags = flags_, creates = creates_, work = std::move(work)] {
    if (flags->author.who.empty()) flags->author.who = user_name();
    std::error_code ignored;
    const bool may_create = creates && std::filesystem::is_directory(flags->data, ignored);
    Result<Store> store =
        Store::open(flags->data, may_create ? Store::IfMissing::create : Store::IfMissing::refuse);
    if (!store) return report(store.error());
    const auto attempt = [&] { return work(*store, *flags); };
    const bool is_decision = !flags->author.reason.empty();
    const Status done = is_decision ? with_reserve(flags->data, attempt) : attempt();
    return done ? ExitStatus::fine : report(done.error());
  });
}

Result<std::int64_t> parse_duration(std::string_view text) {
  constexpr std::string_view kUnits = "smhd";
  constexpr std::array kUnitSeconds{1, 60, 3600, 86'400};
  constexpr std::int64_t kMostUnits = 1'000'000;
  const std::size_t unit = text.empty() ? std::string_view::npos : kUnits.find(text.back());
  const std::int64_t count = parse_whole(text.substr(0, text.size() - 1)).value_or(0);
  if (unit == std::string_view::npos || count < 1 || count > kMostUnits) {
    return Error{fmt::format("'{}' is not a duration such as 90s, 30m, 12h or 7d", printable(text)),
                 ErrorKind::usage};
  }
  return count * kUnitSeconds.at(unit);
}

}  // namespace tutti
