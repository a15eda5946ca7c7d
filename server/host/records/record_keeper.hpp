#pragma once

#include "server/host/host_settings.hpp"
#include "server/host/level_library.hpp"
#include "server/host/matches/match_runner.hpp"
#include "server/host/store_thread.hpp"
#include "server/records/ingest.hpp"
#include "server/records/retention.hpp"

namespace tutti {

// Puts ended matches on the leaderboards, answers players' questions about those, and removes old
// replays. It lives on the main loop and works on threads of its own. The replay files are the
// truth: a match that the database could not take, or that did not fit the queue, is taken later.
class RecordKeeper {
 public:
  static constexpr std::size_t kMaxWaitingMatches = 1024;
  static constexpr Duration kUpkeepInterval = std::chrono::minutes{5};
  static constexpr Duration kRetryInterval = std::chrono::seconds{10};

  // Is offered each match that has entered the publish queue. If it gives true, it tells the
  // players.
  using HandOver = std::function<bool(const EndedMatch&)>;

  // Blocks while it has `own_key` trusted.
  RecordKeeper(EventLoop& loop, const HostSettings& settings, const PublicKey& own_key, Hub& hub,
               HandOver hand_over);

  // Takes retention and trusted keys from `settings`.
  void reconfigure(const HostSettings& settings, const PublicKey& own_key);
  void rank(const EndedMatch& ended);
  void look_up(PeerId asker, const PublicKey& key, RecordsQuery query);

  [[nodiscard]] std::size_t waiting() const {
    return ranking_.waiting() + heavy_ranking_.waiting();
  }
  // Fills in what it knows.
  void describe(ServerStatus& status) const;

 private:
  struct Policy {
    PublicKey own_key;
    std::vector<PublicKey> trusted_keys;
    OfferedLevels levels;
    bool holds_reserve = false;
    RetentionPolicy retention;
  };
  struct Ranked {
    Ingested ingested;
    Duration time{};
  };

  static Policy policy_of(const HostSettings& settings, const PublicKey& own_key);
  void announce(const EndedMatch& ended, const Result<Ranked>& ranked);
  void tell_unranked(const EndedMatch& ended, const std::string& why);
  void fall_behind();
  void schedule_upkeep(Duration delay);
  void do_upkeep();

  Hub& hub_;
  HandOver hand_over_;
  Publish publish_;
  Policy policy_;
  bool is_behind_ = true;  // There may be replays that the database lacks.
  bool has_new_policy_ = false;
  RankingCounters counters_;
  StorageFault fault_{"update the leaderboards"};
  Timer timer_;
  StoreThread ranking_;
  StoreThread heavy_ranking_;  // Playing a heavy match again can take minutes.
  StoreThread look_ups_;
  StoreThread upkeep_;  // Apart, so that no fresh result waits for a thousand old ones.
};

}  // namespace tutti
