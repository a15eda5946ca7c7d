#include "server/community/centre/member_gate.hpp"

namespace tutti {

Status MemberGate::check_stranger(const IpAddress& from, Instant now) {
  const std::string address = from.subscriber().text();
  if (strangers_.wait_for(address, now))
    return objections_.raise(Objection::too_frequent, "too many come from its address");
  strangers_.count_failure(address, now);
  return Ok{};
}

Status MemberGate::check_age(std::int64_t sent_at_ms, std::int64_t now_ms) {
  if (std::abs(now_ms - sent_at_ms) <= kMaxAge.count()) return Ok{};
  return objections_.raise(Objection::stale, "its time is over 30 s from the centre's");
}

Status MemberGate::check_order(const Caller& caller, const MemberMessage& message, Instant now) {
  const std::size_t room = caller.trust == Trust::stranger ? kMaxRemembered / 2 : kMaxRemembered;
  if (senders_.size() >= room && !senders_.contains(caller.id)) {
    return objections_.raise(Objection::too_frequent, "too many servers are calling");
  }
  Sender& sender = senders_[caller.id];
  if (message.sent_at_ms <= sender.latest_ms)
    return objections_.raise(Objection::stale, "it is no newer than the last one");
  if (std::holds_alternative<CheckIn>(message.request) && !sender.check_ins.take(now)) {
    return objections_.raise(Objection::too_frequent, "that server checks in too often");
  }
  sender.latest_ms = message.sent_at_ms;
  sender.heard_at = now;
  return Ok{};
}

// A sender is remembered until none of its messages could pass `check_age` again.
void MemberGate::sweep(Instant now) {
  strangers_.forget_the_forgiven(now);
  std::erase_if(senders_,
                [&](const auto& entry) { return now - entry.second.heard_at > 2 * kMaxAge; });
}

}  // namespace tutti
