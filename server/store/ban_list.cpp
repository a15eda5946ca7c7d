#include "server/store/ban_list.hpp"

#include "server/store/database.hpp"

namespace tutti {

Result<bool> BanList::refresh(Store& store) {
  const Result<std::int64_t> latest = store.database().read([&]() -> Result<std::int64_t> {
    return store.database().value<std::int64_t>("SELECT max(number) FROM decisions").value_or(0);
  });
  if (!latest) return latest.error();
  if (*latest == latest_decision_) return false;

  // Expired bans too: only a look-up knows the time.
  const Result<std::vector<Decision>> bans = bans_in_force(store, 0);
  if (!bans) return bans.error();
  *this = {};
  latest_decision_ = *latest;
  for (const Decision& decision : *bans) {
    if (const std::optional<PublicKey> key = PublicKey::parse(decision.subject)) {
      bans_.emplace(*key, decision);
    } else if (const Result<AddressRange> range = AddressRange::parse(decision.subject)) {
      bans_.emplace(*range, decision);
      prefix_lengths_.insert(range->prefix_bits);
    }
  }
  return true;
}

const Decision* BanList::find_target(const BanTarget& target, UnixTime now) const {
  const auto found = bans_.find(target);
  if (found == bans_.end()) return nullptr;
  const Decision& decision = found->second;
  return decision.until && *decision.until <= now ? nullptr : &decision;
}

const Decision* BanList::find(const PublicKey& key, UnixTime now) const {
  return find_target(key, now);
}

const Decision* BanList::find(const IpAddress& address, UnixTime now) const {
  for (const int bits : prefix_lengths_) {
    const AddressRange range = AddressRange::around(address, bits);
    // ::/0 would hold every IPv4 address too, in its mapped form.
    if (range.first.is_v4() != address.is_v4()) continue;
    if (const Decision* decision = find_target(range, now)) return decision;
  }
  return nullptr;
}

}  // namespace tutti
