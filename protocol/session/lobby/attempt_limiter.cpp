#include "protocol/session/attempt_limiter.hpp"

namespace tutti {

std::string AttemptLimiter::account_of(const std::string& address) const {
  const bool has_its_own = forgiven_at_.size() < kMaxAddresses || forgiven_at_.contains(address);
  return has_its_own ? address : "everyone else";
}

std::optional<Duration> AttemptLimiter::wait_for(const std::string& address, Instant now) const {
  const auto found = forgiven_at_.find(account_of(address));
  if (found == forgiven_at_.end()) return std::nullopt;
  const Duration wait = found->second - now - (burst_ - 1) * interval_;
  if (wait <= Duration{}) return std::nullopt;
  return wait;
}

void AttemptLimiter::count_failure(const std::string& address, Instant now) {
  Instant& forgiven_at = forgiven_at_[account_of(address)];
  forgiven_at = std::max(forgiven_at, now) + interval_;
}

void AttemptLimiter::forget_the_forgiven(Instant now) {
  if (now - swept_at_ < interval_) return;
  swept_at_ = now;
  std::erase_if(forgiven_at_, [&](const auto& entry) { return entry.second <= now; });
}

}  // namespace tutti
