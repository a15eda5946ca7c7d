#include "protocol/session/bans.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tutti {

HubBans::HubBans(std::vector<HubBan> bans) {
  for (HubBan& ban : bans) {
    if (const auto* key = std::get_if<PublicKey>(&ban.whom)) {
      of_keys_.emplace(PublicKey{*key}, std::move(ban));
    } else {
      of_addresses_.push_back(std::move(ban));
    }
  }
}

std::optional<std::string> HubBans::notice_for(const PublicKey& key, const IpAddress& address,
                                               Instant now) const {
  const HubBan* longest = nullptr;
  Instant end = now;
  const auto consider = [&](const HubBan& ban) {
    if (ban.until.value_or(Instant::max()) <= end) return;
    end = ban.until.value_or(Instant::max());
    longest = &ban;
  };
  const auto [first, last] = of_keys_.equal_range(key);
  for (auto entry = first; entry != last; ++entry) consider(entry->second);
  for (const HubBan& ban : of_addresses_) {
    if (std::get<AddressRange>(ban.whom).covers(address)) consider(ban);
  }
  if (longest == nullptr) return std::nullopt;
  return fmt::format(
      "{} banned from this {}{}{}",
      std::holds_alternative<PublicKey>(longest->whom) ? "you are" : "your address is",
      longest->is_of_community ? "community" : "server",
      longest->until ? " for " + span_in_words(end - now) : "",
      longest->reason.empty() ? "" : ": " + longest->reason);
}

std::string span_in_words(Duration span) {
  using namespace std::chrono;
  if (span >= days{2}) return fmt::format("{} days", ceil<days>(span).count());
  if (span >= hours{2}) return fmt::format("{} hours", ceil<hours>(span).count());
  if (span >= minutes{2}) return fmt::format("{} minutes", ceil<minutes>(span).count());
  return span > seconds{1} ? fmt::format("{} seconds", ceil<seconds>(span).count()) : "1 second";
}

}  // namespace tutti
