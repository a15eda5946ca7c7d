#include "server/host/records/ban_watch.hpp"

#include <set>

#include <fmt/format.h>

#include "server/host/log.hpp"
#include "server/records/audit_preview.hpp"
#include "server/records/disk_reserve.hpp"
#include "server/records/pending_bans.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxWaitingBanJobs = 64;

Result<std::string> version_of_decisions(Store& store) {
  const Result<std::vector<Decision>> latest = audit_log(store, {}, {.limit = 1});
  if (!latest) return latest.error();
  const Decision last = latest->empty() ? Decision{} : latest->front();
  return fmt::format("{} {} {}", last.number, last.author.at, last.subject);
}

Result<KnownBans> read_recorded_bans(Store& store) {
  const Result<std::string> version = version_of_decisions(store);
  if (!version) return version.error();
  KnownBans bans{.version = *version};
  Result<std::vector<Decision>> in_force = bans_in_force(store, unix_now());
  if (!in_force) return in_force.error();
  bans.recorded = *std::move(in_force);
  Result<std::vector<RunStruck>> strikes = recent_strikes(store, unix_now());
  if (!strikes) return strikes.error();
  bans.strikes = *std::move(strikes);
  return bans;
}

// A `known` ban that is not in force was lifted or has expired, unless the audit log has lost it.
// Those that are lost are given as pending.
Result<KnownBans> read_changed_bans(Store& store, const std::vector<Decision>& known) {
  Result<KnownBans> bans = read_recorded_bans(store);
  if (!bans) return bans;
  std::set<std::string_view> in_force;
  for (const Decision& made : bans->recorded) in_force.insert(made.subject);
  for (const Decision& made : known) {
    if (in_force.contains(made.subject) || made.until.value_or(INT64_MAX) <= unix_now()) continue;
    const Result<std::vector<Decision>> history = audit_log(store, made.subject, {.limit = 1});
    if (!history) return history.error();
    if (!history->empty() && history->front().author.at >= made.author.at) continue;
    bans->pending.emplace_back(made).number = 0;
  }
  return bans;
}

bool drop_bans_of(std::vector<Decision>& bans, const std::string& subject) {
  return std::erase_if(bans, [&](const Decision& made) { return made.subject == subject; }) > 0;
}

}  // namespace

std::optional<HubBan> hub_ban_of(const Decision& decision) {
  const Result<BanTarget> target = parse_ban_subject(decision.subject);
  if (!target) return std::nullopt;
  HubBan made{.reason = decision.author.reason};
  if (decision.until) {
    constexpr UnixTime kCentury = UnixTime{100} * 365 * 86'400;  // An Instant holds few of them.
    made.until =
        steady_now() + std::chrono::seconds{std::min(*decision.until - unix_now(), kCentury)};
  }
  if (const auto* range = std::get_if<AddressRange>(&*target)) {
    made.whom = *range;
  } else {
    made.whom = std::get<PublicKey>(*target);
  }
  return made;
}

Result<KnownBans> load_bans(const std::filesystem::path& data_dir) {
  Result<Store> store = Store::open(data_dir);
  if (!store) return store.error();
  Result<KnownBans> bans = read_recorded_bans(*store);
  if (!bans) return bans;
  Result<std::vector<Decision>> pending = read_pending_bans(data_dir);
  if (!pending) return pending.error();
  bans->pending = *std::move(pending);
  return bans;
}

KnownBans salvage_bans(const std::filesystem::path& data_dir) {
  Result<KnownBans> bans = load_bans(data_dir);
  if (bans) return *std::move(bans);
  if (Result<AuditPreview> preview = preview_audit_log(data_dir)) {
    bans = read_recorded_bans(preview->store);
  }
  return bans ? *std::move(bans) : KnownBans{};
}

BanWatch::BanWatch(EventLoop& loop, std::filesystem::path data_dir, Hub& hub, KnownBans first)
    : hub_(hub),
      data_dir_(std::move(data_dir)),
      bans_(std::move(first)),
      timer_(loop),
      thread_(loop, data_dir_, kMaxWaitingBanJobs) {
  tell_hub();
  watch();
}

std::string BanWatch::fault() const {
  if (!fault_.text().empty()) return fault_.text();
  if (bans_.pending.empty()) return copy_fault_.text();
  return fmt::format("{} bans are in force but not yet in the database", bans_.pending.size());
}

void BanWatch::tell_hub() {
  std::vector<HubBan> all;
  for (const std::vector<Decision>* list : {&bans_.recorded, &bans_.pending, &bans_.of_community}) {
    for (const Decision& decision : *list) {
      std::optional<HubBan> made = hub_ban_of(decision);
      if (made) all.emplace_back(*std::move(made)).is_of_community = list == &bans_.of_community;
    }
  }
  hub_.operate().set_bans(std::move(all), steady_now());
  std::vector<RunStruck> strikes = bans_.strikes_of_community;
  strikes.insert(strikes.end(), bans_.strikes.begin(), bans_.strikes.end());
  hub_.operate().set_strikes(strikes);
  ++revision_;
}

void BanWatch::follow_community(std::vector<Decision> bans, std::vector<RunStruck> strikes) {
  bans_.strikes_of_community = std::move(strikes);
  bans_.of_community = std::move(bans);
  tell_hub();
  save_community_bans();
}

void BanWatch::save_community_bans() {
  has_unsaved_community_bans_ = false;
  thread_.run(
      [data_dir = data_dir_, bans = bans_.of_community] {
        return write_pending_bans(data_dir, bans, kCommunityBansFile);
      },
      [this](const Status& saved) {
        copy_fault_.follow(saved);
        if (!saved) has_unsaved_community_bans_ = true;
      });
}

void BanWatch::record(const Decision& wanted,
                      std::function<void(const Result<Result<Decision>>&)> done) {
  const auto write = [wanted](Store& store) -> Result<Result<Decision>> {
    Result<Decision> made = with_reserve(store.data_dir(), [&] {
      return ban(store, *parse_ban_subject(wanted.subject), wanted.until, wanted.author);
    });
    if (!made && made.error().kind == ErrorKind::unreadable) return made.error();
    return made;
  };
  thread_.ask(write, [this, done = std::move(done)](const Result<Result<Decision>>& outcome) {
    if (outcome && *outcome) {
      const Decision& made = **outcome;
      drop_bans_of(bans_.recorded, made.subject);
      bans_.recorded.insert(bans_.recorded.begin(), made);
      tell_hub();
    }
    done(outcome);
  });
}

void BanWatch::add(const BanTarget& target, std::optional<UnixTime> until, const Author& author,
                   std::function<void(const Result<Banned>&)> done) {
  const Decision wanted{
      .action = Action::ban, .subject = ban_subject(target), .author = author, .until = until};
  record(wanted, [this, wanted, done = std::move(done)](const Result<Result<Decision>>& outcome) {
    if (!outcome) return hold(wanted, outcome.error(), done);
    if (!*outcome) return done(outcome->error());
    done(Banned{**outcome});
  });
}

void BanWatch::hold(const Decision& wanted, const Error& why,
                    std::function<void(const Result<Banned>&)> done) {
  if (bans_.pending.size() >= kMaxPendingBans) {
    return done(
        Error{fmt::format("{} bans are pending already: {}", kMaxPendingBans, why.message)});
  }
  bans_.pending.push_back(wanted);
  tell_hub();
  save_pending([banned = Banned{wanted, why.message}, done = std::move(done)](const Status& saved) {
    if (saved) return done(banned);
    done(Error{fmt::format(
        "{} is banned, but the ban ends with the server unless the disk works again first: {}",
        banned.ban.subject, saved.error().message)});
  });
}

void BanWatch::save_pending(std::function<void(const Status&)> done) {
  thread_.run(
      [data_dir = data_dir_, bans = bans_.pending] { return write_pending_bans(data_dir, bans); },
      [done = std::move(done)](const Status& saved) {
        if (!saved) log_warning(saved.error().message);
        if (done) done(saved);
      });
}

void BanWatch::lift(const BanTarget& target, const Author& author,
                    std::function<void(const Result<Decision>&)> done) {
  const Decision wanted{.action = Action::unban, .subject = ban_subject(target), .author = author};
  const bool was_pending = drop_bans_of(bans_.pending, wanted.subject);
  if (was_pending) save_pending();
  const auto write = [target, author](Store& store) {
    return with_reserve(store.data_dir(), [&] { return unban(store, target, author); });
  };
  thread_.ask(write, [=, this](const Result<Decision>& lifted) {
    if (lifted) drop_bans_of(bans_.recorded, wanted.subject);
    tell_hub();
    const bool stays = std::ranges::count(bans_.recorded, wanted.subject, &Decision::subject) > 0;
    done(!lifted && was_pending && !stays ? wanted : lifted);
  });
}

void BanWatch::watch() {
  timer_.arm_after(kInterval, [this] { refresh(); });
}

// The bans are many, so they are handed over only once something has been decided.
void BanWatch::refresh() {
  if (has_unsaved_community_bans_) save_community_bans();
  thread_.ask(version_of_decisions, [this](const Result<std::string>& version) {
    if (version && *version != bans_.version) return read_again();
    fault_.follow(version);
    if (!version) return watch();
    record_first_pending();
  });
}

void BanWatch::read_again() {
  thread_.ask([known = bans_.recorded](Store& store) { return read_changed_bans(store, known); },
              [this](const Result<KnownBans>& read) {
                fault_.follow(read);
                if (!read) return watch();
                take(*read);
                record_first_pending();
              });
}

void BanWatch::take(KnownBans read) {
  if (!read.pending.empty()) {
    log_warning("the audit log has lost decisions; their bans stay in force");
    std::ranges::move(read.pending, std::back_inserter(bans_.pending));
    save_pending();
  }
  bans_.version = read.version;
  bans_.recorded = std::move(read.recorded);
  bans_.strikes = std::move(read.strikes);
  tell_hub();
}

void BanWatch::record_first_pending() {
  if (bans_.pending.empty()) return watch();
  const Decision wanted = bans_.pending.front();
  record(wanted, [this, wanted](const Result<Result<Decision>>& outcome) {
    if (!outcome) return watch();
    // The database refuses a ban only if it has a longer one.
    if (*outcome) log_info(fmt::format("the ban of {} is recorded", wanted.subject));
    std::erase_if(bans_.pending, [&](const Decision& other) {
      return other.subject == wanted.subject && other.until == wanted.until;
    });
    save_pending([this](const Status& /*saved*/) { refresh(); });
  });
}

}  // namespace tutti
