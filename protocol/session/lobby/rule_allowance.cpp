#include "protocol/session/lobby/rule_allowance.hpp"

namespace tutti {

bool RuleAllowance::grants(const Rules& rules, const std::string& address, Instant now) {
  const MatchOptions usual;
  const bool is_usual =
      rules.lives == usual.lives && rules.speed == usual.speed && rules.team <= kLargestUsualTeam;
  if (is_usual || granted_.contains(rules)) return true;

  limiter_.forget_the_forgiven(now);
  if (limiter_.wait_for(address, now)) return false;
  limiter_.count_failure(address, now);
  if (granted_.size() == kMaxRemembered) granted_.clear();
  granted_.insert(rules);
  return true;
}

}  // namespace tutti
