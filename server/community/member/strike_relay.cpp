#include "server/community/member/strike_relay.hpp"

#include "server/host/log.hpp"
#include "server/records/shared_strikes.hpp"

namespace tutti {
namespace {

// Gives the number of the last one that the centre has now seen.
Result<std::int64_t> pass_on_rulings(Store& store, CentreLine& line, std::int64_t after) {
  const Result<std::vector<RunRuling>> due = rulings_to_pass_on(store, after, kMaxRulingsAtOnce);
  if (!due) return due.error();
  if (due->empty()) return after;
  Rulings request;
  for (const RunRuling& made : *due) {
    request.rulings.push_back({made.number, made.run.match, made.run.slot, made.is_struck,
                               made.author.who, made.author.reason});
  }
  const Result<Ruled> ruled = line.ask_for<Ruled>(request);
  if (!ruled) return Error{ruled.error().message};
  for (const std::string& objection : ruled->objections)
    log_warning("the centre does not follow a strike: " + objection);
  return due->back().number;
}

}  // namespace

void StrikeRelay::advance() {
  if (steady_now() < due_at_) return;
  due_at_ = Instant::max();
  thread_.ask([&line = line_,
               after = passed_on_](Store& store) { return pass_on_rulings(store, line, after); },
              [this](const Result<std::int64_t>& latest) {
                const bool may_have_more = latest && std::exchange(passed_on_, *latest) != *latest;
                due_at_ = steady_now() + (may_have_more ? Duration{} : kInterval);
              });
}

}  // namespace tutti
