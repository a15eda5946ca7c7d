#pragma once

#include "protocol/session/attempt_limiter.hpp"
#include "protocol/session/lobby/rooms.hpp"

namespace tutti {

// Players' reports, the mutes of moderators, and telling players of their struck runs.
class Conduct {
 public:
  // A key, and an address, may report this many times at once, and then once in each interval.
  static constexpr int kReportBurst = 3;
  static constexpr Duration kReportInterval = std::chrono::minutes{5};
  static constexpr int kAddressReportBurst = 10;
  static constexpr Duration kAddressReportInterval = std::chrono::minutes{1};
  static constexpr std::size_t kMaxMuted = 10'000;
  static constexpr std::size_t kMaxStrikesTold = 8;  // To one player at once.

  Conduct(RoomContext& context, Peers& peers) : context_(context), peers_(peers) {}

  Status handle(Peer& peer, ReportPlayer& report, Instant now);

  Status mute(const PublicKey& key, Instant until, Instant now);
  Status unmute(const PublicKey& key);
  [[nodiscard]] bool is_muted(const PublicKey& key, Instant now) const;
  // Fails with what a muted player is to be told.
  [[nodiscard]] Status check_may_speak(const PublicKey& key, Instant now) const;

  // Replaces all, and tells those who are here of the new ones.
  void set_strikes(const std::vector<RunStruck>& strikes);
  void tell_strikes(const Peer& peer);

 private:
  RoomContext& context_;
  Peers& peers_;
  AttemptLimiter reports_of_keys_{kReportBurst, kReportInterval};
  AttemptLimiter reports_of_addresses_{kAddressReportBurst, kAddressReportInterval};
  std::map<PublicKey, Instant> muted_until_;
  std::map<PublicKey, std::vector<RunStruck>> strikes_;
};

}  // namespace tutti
