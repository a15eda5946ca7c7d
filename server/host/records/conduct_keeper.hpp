#pragma once

#include "protocol/session/hub.hpp"
#include "server/host/records/storage_fault.hpp"
#include "server/host/store_thread.hpp"
#include "server/records/reports.hpp"

namespace tutti {

// Writes down chat, reports and moderators' orders, and forgets them in time. It lives on the main
// loop and works on a thread of its own.
class ConductKeeper {
 public:
  static constexpr Duration kWritingInterval = std::chrono::seconds{1};
  static constexpr Duration kForgettingInterval = std::chrono::minutes{5};
  static constexpr std::size_t kMaxWaitingLines = 20'000;  // Further ones are not kept.
  static constexpr std::size_t kMaxWaitingJobs = 256;

  ConductKeeper(EventLoop& loop, const std::filesystem::path& data_dir, Hub& hub,
                Duration keep_chat_for);

  void keep_chat_for(Duration time);
  void keep(SaidLine line);
  // Tells the reporter how it went.
  void keep(PlayerReport report);
  void note(const Order& order);

  [[nodiscard]] bool is_busy() const { return !lines_.empty() || thread_.waiting() > 0; }
  // It rises with each report that is kept.
  [[nodiscard]] std::uint64_t reports_kept() const { return reports_kept_; }

 private:
  void write_lines();
  void forget_the_old();

  Hub& hub_;
  UnixTime chat_seconds_ = 0;
  std::vector<SaidLine> lines_;
  std::uint64_t reports_kept_ = 0;
  StorageFault fault_{"keep chat and reports"};
  Timer writing_timer_;
  Timer forgetting_timer_;
  StoreThread thread_;
};

}  // namespace tutti
