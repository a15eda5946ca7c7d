#pragma once

#include "protocol/session/server/hub.hpp"
#include "server/hosting/storage_fault.hpp"
#include "server/hosting/store_thread.hpp"

namespace tutti {

// Keeps a hub's bans those of the database, which moderators also write from other processes. While
// that cannot be read, the last ones stay.
class BanWatch {
 public:
  static constexpr Duration kInterval = std::chrono::seconds{1};

  // Blocks while it reads the first bans, so that nobody slips in before them.
  BanWatch(EventLoop& loop, const std::filesystem::path& data_dir, Hub& hub);

  // Calls `done` once the hub has all that was decided before now.
  void refresh(std::function<void()> done);

  [[nodiscard]] const StorageFault& fault() const { return fault_; }

 private:
  struct Bans {
    std::int64_t latest_decision = 0;
    std::optional<std::vector<HubBan>> in_force;  // If anything was decided since.
  };

  static Result<Bans> read(Store& store, std::int64_t known_decision);
  void take(const Result<Bans>& bans);
  void watch();

  Hub& hub_;
  std::int64_t latest_decision_ = -1;
  StorageFault fault_{"read the bans and leaderboards"};
  Timer timer_;
  StoreThread reader_;
};

}  // namespace tutti
