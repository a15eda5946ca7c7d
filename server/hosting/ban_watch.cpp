#include "server/hosting/ban_watch.hpp"

#include "server/store/moderation.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxWaitingRefreshes = 32;

std::optional<HubBan> hub_ban_of(const Decision& decision) {
  HubBan made{.reason = decision.author.reason};
  if (decision.until) {
    constexpr UnixTime kCentury = UnixTime{100} * 365 * 86'400;  // An Instant holds few of them.
    made.until =
        steady_now() + std::chrono::seconds{std::min(*decision.until - unix_now(), kCentury)};
  }
  if (const std::optional<PublicKey> key = PublicKey::parse(decision.subject)) {
    made.whom = *key;
  } else if (const Result<AddressRange> range = AddressRange::parse(decision.subject)) {
    made.whom = AddressPrefix{range->first.bytes, range->prefix_bits};
  } else {
    return std::nullopt;
  }
  return made;
}

}  // namespace

BanWatch::BanWatch(EventLoop& loop, const std::filesystem::path& data_dir, Hub& hub)
    : hub_(hub), timer_(loop), reader_(loop, data_dir, kMaxWaitingRefreshes) {
  Result<Store> store = Store::open(data_dir);
  take(store ? read(*store, latest_decision_) : store.error());
  watch();
}

Result<BanWatch::Bans> BanWatch::read(Store& store, std::int64_t known_decision) {
  const Result<std::vector<Decision>> latest = audit_log(store, {}, {.limit = 1});
  if (!latest) return latest.error();
  Bans bans{.latest_decision = latest->empty() ? 0 : latest->front().number};
  if (bans.latest_decision == known_decision) return bans;
  const Result<std::vector<Decision>> decisions = bans_in_force(store, unix_now());
  if (!decisions) return decisions.error();
  std::vector<HubBan>& in_force = bans.in_force.emplace();
  for (const Decision& decision : *decisions) {
    if (std::optional<HubBan> made = hub_ban_of(decision)) in_force.push_back(*std::move(made));
  }
  return bans;
}

void BanWatch::take(const Result<Bans>& bans) {
  fault_.follow(bans);
  if (!bans) return;
  latest_decision_ = bans->latest_decision;
  if (const auto& in_force = bans->in_force) hub_.set_bans(*in_force, steady_now());
}

void BanWatch::refresh(std::function<void()> done) {
  reader_.ask([known = latest_decision_](Store& store) { return read(store, known); },
              [this, done = std::move(done)](const Result<Bans>& bans) {
                take(bans);
                done();
              });
}

void BanWatch::watch() {
  timer_.arm_after(kInterval, [this] { refresh([this] { watch(); }); });
}

}  // namespace tutti
