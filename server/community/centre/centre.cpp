#include "server/community/centre/centre.hpp"

#include <fmt/format.h>

#include "server/host/log.hpp"
#include "server/host/server.hpp"

namespace tutti {
namespace {

struct TrustReading {
  std::int64_t latest_decision = 0;
  std::optional<std::set<PublicKey>>
      keys;  // Nothing if no decision was made since the last reading.
};

Result<TrustReading> read_trust(Store& store, std::int64_t known_decision) {
  const Result<std::vector<Decision>> latest = audit_log(store, {}, {.limit = 1});
  if (!latest) return latest.error();
  TrustReading reading{latest->empty() ? 0 : latest->front().number};
  if (reading.latest_decision == known_decision) return reading;
  const Result<std::vector<PublicKey>> keys = trusted_keys(store);
  if (!keys) return keys.error();
  reading.keys.emplace(keys->begin(), keys->end());
  return reading;
}

}  // namespace

Centre::Centre(EventLoop& loop, std::filesystem::path data_dir, CentreTerms terms)
    : data_dir_(std::move(data_dir)),
      terms_(std::move(terms)),
      loop_(loop),
      home_(loop),
      timer_(loop),
      thread_(loop, data_dir_, 1) {
  Result<Store> store = Store::open(data_dir_, Store::IfMissing::refuse);
  if (const auto reading = store ? read_trust(*store, trust_read_at_) : store.error())
    trusted_ = *reading->keys;
  keep_house();
}

void Centre::set_terms(const CentreTerms& terms) {
  const std::scoped_lock lock{mutex_};
  if (terms.self != terms_.self) list_parts_ = {};
  terms_ = terms;
}

void Centre::set_bans(const std::vector<Decision>& bans, std::vector<RunStruck> strikes) {
  std::vector<CommunityBan> shared;
  std::vector<HubBan> own;
  Hash64 version{1};  // A member that has just started says 0.
  for (const Decision& made : bans) {
    if (std::optional<HubBan> ban = hub_ban_of(made)) own.push_back(*std::move(ban));
    if (shared.size() == kMaxCommunityBans) continue;
    shared.push_back({made.subject, made.author.reason, made.author.at, made.until});
    version = hash_bytes(
        bytes_of(fmt::format("{} {} {}", made.subject, made.until.value_or(0), made.author.reason)),
        version);
  }
  for (const RunStruck& strike : strikes)
    version =
        hash_bytes(bytes_of(strike.player.hex() + strike.match.hex() + strike.reason), version);
  if (shared.size() < bans.size())
    log_warning(fmt::format("members are given only the latest {} bans", kMaxCommunityBans));
  const std::scoped_lock lock{mutex_};
  bans_ = std::move(shared);
  strikes_ = std::move(strikes);
  bans_version_ = version;
  banned_ = HubBans{std::move(own)};
}

std::vector<ServerRooms> Centre::rooms_of_members() {
  const std::scoped_lock lock{mutex_};
  return rooms_.look(steady_now());
}

Result<std::string> Centre::order_member(const std::string& id, const Order& order) {
  Result<Store> store = Store::open(data_dir_, Store::IfMissing::refuse);
  if (!store) return store.error();
  std::unique_lock lock{mutex_};
  const Result<std::string> name = rooms_.queue(id, order);
  lock.unlock();
  if (!name) return name.error();
  if (const Status noted = note_order(*store, order, *name); !noted) return noted.error();
  return fmt::format("asked of {}; its rooms will show whether it was done", *name);
}

Trust Centre::trust_in(const MemberId& id) const {
  if (id.instance == own_instance_) return Trust::own;
  return trusted_.contains(id.signer) ? Trust::trusted : Trust::stranger;
}

bool Centre::is_in_use() const {
  const std::scoped_lock lock{mutex_};
  return has_members_ || terms_.open_listing || directory_.listed() > 0;
}

void Centre::describe(CommunityStatus& status) const {
  const std::scoped_lock lock{mutex_};
  status.listed_servers = directory_.listed();
  status.room_codes = directory_.codes();
  status.announcements = announcements_;
  status.refusals = objections_.by_name();
}

void Centre::start_probes() {
  const std::scoped_lock lock{mutex_};
  for (const ListingProbe& probe : directory_.take_probes()) {
    probes_.try_emplace(probe.server, loop_, probe.address, probe.identity,
                        [this, probe](const Result<IpAddress>& found) {
                          {
                            const std::scoped_lock again{mutex_};
                            directory_.probed(probe, found, loop_.now());
                          }
                          probes_.erase(probe.server);
                          start_probes();
                        });
  }
}

// While the database fails, the keys that were last read stay trusted.
void Centre::keep_house() {
  thread_.ask([known = trust_read_at_](Store& store) { return read_trust(store, known); },
              [this](const Result<TrustReading>& reading) {
                if (!reading || !reading->keys) return;
                trust_read_at_ = reading->latest_decision;
                const std::scoped_lock lock{mutex_};
                trusted_ = *reading->keys;
              });
  timer_.arm_after(std::chrono::seconds{1}, [this] { keep_house(); });

  const Instant now = loop_.now();
  list_requests_.forget_the_forgiven(now);
  guesses_.forget_the_forgiven(now);
  const std::scoped_lock lock{mutex_};
  gate_.sweep(now);
  rooms_.sweep(now);
  directory_.sweep(
      [this](const Caller& caller) {
        // One that has become trusted stays, and is marked so at its next announcement.
        if (trust_in(caller.id) != Trust::stranger) return true;
        return caller.trust == Trust::stranger && check_may_be_listed(caller);
      },
      now);
}

}  // namespace tutti
