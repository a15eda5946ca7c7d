#pragma once

#include "protocol/session/hub.hpp"
#include "server/host/records/storage_fault.hpp"
#include "server/host/store_thread.hpp"
#include "server/records/moderation.hpp"

namespace tutti {

struct KnownBans {
  // It changes with each decision, and when the database is replaced by another.
  std::string version;
  std::vector<Decision> recorded;
  std::vector<Decision> pending;       // They are in force, but the database lacks them.
  std::vector<Decision> of_community;  // A member's copy of its centre's.

  // These change with the audit log as bans do, so they travel with them.
  std::vector<RunStruck> strikes;
  std::vector<RunStruck> strikes_of_community;
};

[[nodiscard]] std::optional<HubBan> hub_ban_of(const Decision& decision);

// Fails unless it has every ban. It makes the database if that is missing.
Result<KnownBans> load_bans(const std::filesystem::path& data_dir);
// Gives those that can still be read from a folder in any state.
[[nodiscard]] KnownBans salvage_bans(const std::filesystem::path& data_dir);

// Keeps a hub's bans those of the database, which moderators also write from other processes. While
// that cannot be read, the last ones stay. While it cannot be written, new ones are held as
// pending.
class BanWatch {
 public:
  static constexpr Duration kInterval = std::chrono::seconds{1};

  struct Banned {
    Decision ban;
    std::string why_pending;  // Empty if the database has it.
  };

  // The hub has `first` on return, so that nobody slips in before them.
  BanWatch(EventLoop& loop, std::filesystem::path data_dir, Hub& hub, KnownBans first);

  // Each of these two calls `done` once the hub has the change. The author's texts must be
  // printable and within their limits.
  void add(const BanTarget& target, std::optional<UnixTime> until, const Author& author,
           std::function<void(const Result<Banned>&)> done);
  void lift(const BanTarget& target, const Author& author,
            std::function<void(const Result<Decision>&)> done);

  // Puts them in force, and keeps them on disk for a start at which the centre is away.
  void follow_community(std::vector<Decision> bans, std::vector<RunStruck> strikes);

  [[nodiscard]] const KnownBans& known() const { return bans_; }
  // It rises whenever `known` changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  // Empty while the bans can be read, and none is pending.
  [[nodiscard]] std::string fault() const;

 private:
  // `done` hears an outer Error if the database failed, and an inner one if it refused the ban.
  void record(const Decision& wanted, std::function<void(const Result<Result<Decision>>&)> done);
  void hold(const Decision& wanted, const Error& why,
            std::function<void(const Result<Banned>&)> done);
  void save_pending(std::function<void(const Status&)> done = {});
  void save_community_bans();
  void watch();
  void refresh();
  void read_again();
  void take(KnownBans read);
  void record_first_pending();
  void tell_hub();

  Hub& hub_;
  std::filesystem::path data_dir_;
  KnownBans bans_;
  std::uint64_t revision_ = 0;
  bool has_unsaved_community_bans_ = false;
  StorageFault copy_fault_{"keep a copy of the community's bans"};
  StorageFault fault_{"read the bans and leaderboards"};
  Timer timer_;
  StoreThread thread_;
};

}  // namespace tutti
