#include "server/host/records/record_keeper.hpp"

#include <set>

#include <fmt/format.h>

#include "server/host/board_answers.hpp"
#include "server/host/log.hpp"
#include "server/records/disk_reserve.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/moderation.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// Only a failure of the database is an Error.
Status settle_trust(Store& store, const PublicKey& own_key, const std::vector<PublicKey>& listed) {
  Status adopted = with_reserve(store.data_dir(), [&] { return adopt_own_key(store, own_key); });
  if (!adopted) {
    if (adopted.error().kind == ErrorKind::unreadable) return adopted;
    log_warning("no match will be ranked: " + adopted.error().message);
  }
  const Result<std::vector<WitnessKey>> known = witness_keys(store);
  if (!known) return known.error();
  for (const PublicKey& key : std::set(listed.begin(), listed.end())) {
    const auto found = std::ranges::find(*known, key, &WitnessKey::key);
    if (found == known->end()) {
      const auto trusted = trust_key(store, key, {"server", "listed in trusted_keys"});
      if (!trusted) return trusted.error();
    } else if (!found->trusted) {
      log_warning(fmt::format("{} is in trusted_keys, but was withdrawn and stays so", key.hex()));
    }
  }
  return Ok{};
}

// Old replays need their level too, so this does not wait for the level's next match.
void mend_archived_levels(const std::filesystem::path& data_dir, const OfferedLevels& levels) {
  for (const auto& level : levels) {
    const LevelId& id = level->summary.id;
    std::error_code ignored;
    if (!std::filesystem::exists(archived_level_path(data_dir, id), ignored)) continue;
    const Status archived = archive_level(data_dir, id, level->without_media);
    if (!archived) log_warning(archived.error().message);
  }
}

Verdict verdict_of(Intake intake) {
  if (intake == Intake::invalid) return Verdict::mismatch;
  return intake == Intake::untrusted ? Verdict::consistent : Verdict::witnessed;
}

Status take_missed_replays(Store& store, Publish publish, const ShouldStop& should_stop) {
  const Result<ScanReport> scan = catch_up(store, publish, should_stop);
  if (!scan) return scan.error();
  if (scan->recorded > 0) log_info(fmt::format("caught up: {} replays recorded", scan->recorded));
  if (!scan->refused.empty() && !should_stop()) {
    log_warning(fmt::format("{} replays are not ranked; the first is {}", scan->refused.size(),
                            scan->refused.front()));
  }
  return Ok{};
}

Status remove_old_replays(Store& store, const RetentionPolicy& policy) {
  if (!policy.max_age_seconds && !policy.max_bytes) return Ok{};
  const Result<RetentionReport> report = apply_retention(store, policy, unix_now());
  if (!report) return report.error();
  if (report->removed > 0) {
    log_info(fmt::format("removed {} old replays of {}; {} are kept", report->removed,
                         byte_size(report->removed_bytes), byte_size(report->kept_bytes)));
  }
  if (report->removed_levels > 0) {
    log_info(fmt::format("removed {} levels that no replay needs", report->removed_levels));
  }
  return Ok{};
}

}  // namespace

RecordKeeper::RecordKeeper(EventLoop& loop, const HostSettings& settings, const PublicKey& own_key,
                           Hub& hub, HandOver hand_over)
    : hub_(hub),
      hand_over_(std::move(hand_over)),
      publish_(settings.publish_url.empty() ? Publish::no : Publish::yes),
      policy_(policy_of(settings, own_key)),
      timer_(loop),
      ranking_(loop, settings.data_dir, kMaxWaitingMatches),
      heavy_ranking_(loop, settings.data_dir, kMaxWaitingMatches),
      look_ups_(loop, settings.data_dir, Hub::kMaxLookUps),
      upkeep_(loop, settings.data_dir, 1) {
  Result<Store> store = Store::open(settings.data_dir);
  fault_.follow(store ? settle_trust(*store, own_key, policy_.trusted_keys) : store.error());
  has_new_policy_ = !fault_.text().empty();
  schedule_upkeep({});
}

RecordKeeper::Policy RecordKeeper::policy_of(const HostSettings& settings,
                                             const PublicKey& own_key) {
  Policy policy{.own_key = own_key,
                .trusted_keys = settings.trusted_keys,
                .levels = settings.hub.levels,
                .holds_reserve = !settings.shares_data_dir};
  const std::int64_t seconds = settings.keep_replays_for / std::chrono::seconds{1};
  if (seconds > 0) policy.retention.max_age_seconds = seconds;
  if (settings.keep_replay_bytes > 0) policy.retention.max_bytes = settings.keep_replay_bytes;
  return policy;
}

void RecordKeeper::reconfigure(const HostSettings& settings, const PublicKey& own_key) {
  policy_ = policy_of(settings, own_key);
  has_new_policy_ = true;
  schedule_upkeep({});
}

void RecordKeeper::rank(const EndedMatch& ended) {
  if (!ended.replay) return tell_unranked(ended, "the server could not save the match");
  if (ended.outcome.was_abandoned)
    return tell_unranked(ended, "the server could not finish the match");
  StoreThread& thread = ended.was_heavy ? heavy_ranking_ : ranking_;
  const auto ingest = [&thread, file = *ended.replay,
                       publish = publish_](Store& store) -> Result<Ranked> {
    const Instant begun = steady_now();
    Result<Ingested> ingested =
        ingest_replay(store, file, publish, [&] { return thread.is_closing(); });
    if (!ingested) return ingested.error();
    return Ranked{*std::move(ingested), steady_now() - begun};
  };
  thread.ask(ingest, [this, ended](const Result<Ranked>& ranked) { announce(ended, ranked); });
}

void RecordKeeper::announce(const EndedMatch& ended, const Result<Ranked>& ranked) {
  const std::uint64_t number = ended.number.value;
  if (!ranked) {
    ++counters_.failures;
    fault_.follow(ranked);
    log_warning(fmt::format("match {} will be ranked later: {}", number, ranked.error().message));
    fall_behind();
    return tell_unranked(ended, "the leaderboards are behind; your run is saved and will count");
  }
  const Ingested& ingested = ranked->ingested;
  ++counters_.verdicts[verdict_of(ingested.intake)];
  counters_.time.add(ranked->time);
  if (!ingested.accepted()) {
    log_warning(fmt::format("match {} is not ranked: {}", number, ingested.reason));
    if (ingested.intake == Intake::untrusted) fall_behind();  // Its key may be about to be trusted.
    return tell_unranked(ended, "the server could not confirm the match");
  }
  log_info(fmt::format("match {} is recorded as {}", number, ended.id.hex()));
  if (ingested.queue_was_full) {
    log_warning(fmt::format("match {} will not be published: the queue is full", number));
    return tell_unranked(ended, "too many matches are waiting for the community's centre");
  }
  const bool is_private =
      std::ranges::count(ingested.placings, RunStatus::private_match, &Placing::status) > 0;
  if (!is_private && hand_over_(ended)) return;
  const std::vector<PlayerInfo>& players = ended.outcome.players;
  for (std::size_t slot = 0; slot < std::min(players.size(), ingested.placings.size()); ++slot) {
    hub_.run_ranked(players[slot].key, run_rank_of(ended.id, ingested.placings[slot]));
  }
}

void RecordKeeper::tell_unranked(const EndedMatch& ended, const std::string& why) {
  for (const PlayerInfo& player : ended.outcome.players) {
    hub_.run_ranked(player.key, {.match = ended.id, .why_unranked = why});
  }
}

void RecordKeeper::look_up(PeerId asker, const PublicKey& key, RecordsQuery query) {
  look_ups_.ask([key, query](Store& store) { return answer_from_records(store, key, query); },
                [this, asker](const Result<RecordsAnswer>& answer) {
                  const bool names_our_files = !answer && answer.error().kind != ErrorKind::refused;
                  hub_.looked_up(asker, names_our_files
                                            ? Error{"the server cannot read its records"}
                                            : answer);
                });
}

void RecordKeeper::fall_behind() {
  if (!std::exchange(is_behind_, true) && !has_new_policy_) schedule_upkeep(kRetryInterval);
}

void RecordKeeper::schedule_upkeep(Duration delay) {
  timer_.arm_after(delay, [this] { do_upkeep(); });
}

void RecordKeeper::do_upkeep() {
  if (upkeep_.waiting() > 0) return;  // That pass schedules the next.
  const auto pass = [this, policy = policy_, is_new = std::exchange(has_new_policy_, false),
                     is_behind = std::exchange(is_behind_, false)](Store& store) {
    Status done = is_new ? settle_trust(store, policy.own_key, policy.trusted_keys) : Ok{};
    if (is_new || is_behind) mend_archived_levels(store.data_dir(), policy.levels);
    if (done && is_behind) {
      done = take_missed_replays(store, publish_, [this] { return upkeep_.is_closing(); });
    }
    // Even after a failure, since it may be what makes room on the disk.
    const Status removed =
        upkeep_.is_closing() ? Ok{} : remove_old_replays(store, policy.retention);
    if (policy.holds_reserve) fill_reserve(store.data_dir());
    return done ? removed : done;
  };
  upkeep_.ask(pass, [this](const Status& done) {
    if (!done) is_behind_ = has_new_policy_ = true;
    if (!done || !is_behind_) fault_.follow(done);
    if (done && has_new_policy_) return do_upkeep();
    schedule_upkeep(is_behind_ ? kRetryInterval : kUpkeepInterval);
  });
}

void RecordKeeper::describe(ServerStatus& status) const {
  status.ranking = counters_;
  status.ranking.waiting = waiting();
  if (!fault_.text().empty()) status.storage_fault = fault_.text();
}

}  // namespace tutti
