#include "server/community/member/moderator_relay.hpp"

#include "server/host/log.hpp"
#include "server/records/moderators.hpp"
#include "server/records/reports.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// Gives whether there was one.
Result<bool> pass_on_oldest_report(Store& store, CentreLine& line, const std::string& server_name) {
  const Result<std::vector<KeptReport>> due = report_to_pass_on(store, unix_now());
  if (!due) return due.error();
  if (due->empty()) return false;
  const KeptReport& kept = due->front();
  const auto taken =
      line.ask_for<Acknowledged>(PassedReport{server_name, kept.number, kept.report});
  if (!taken) return Error{taken.error().message};
  if (const Status marked = mark_passed_on(store, kept.number); !marked) return marked.error();
  return true;
}

}  // namespace

void ModeratorRelay::advance(bool centre_wants_rooms) {
  const Instant now = steady_now();
  const bool has_news = reports_seen_ != server_.reports_kept();
  if (!is_passing_on_ && (has_news || now >= reports_due_at_)) pass_on_a_report();
  if (centre_wants_rooms && !rooms_due_at_ && !server_.status()->hub.rooms.empty())
    rooms_due_at_ = now;
  if (rooms_due_at_ && now >= *rooms_due_at_) show_rooms();
}

void ModeratorRelay::pass_on_a_report() {
  is_passing_on_ = true;
  reports_seen_ = server_.reports_kept();
  thread_.ask([&line = line_, name = server_.settings().hub.name](
                  Store& store) { return pass_on_oldest_report(store, line, name); },
              [this](const Result<bool>& was_one) {
                is_passing_on_ = false;
                reports_due_at_ = steady_now() + (was_one && *was_one ? Duration{} : kLookInterval);
              });
}

void ModeratorRelay::show_rooms() {
  rooms_due_at_ = Instant::max();
  const std::shared_ptr<const ServerStatus> status = server_.status();
  thread_.run(
      [&line = line_, status] {
        return line.ask_for<Orders>(
            RoomsNow{status->name, status->hub.live_rooms(kMaxRoomsShown, kMaxPlayersShown)});
      },
      [this](const Result<Orders>& answer) {
        rooms_due_at_.reset();
        if (!answer) return;
        if (answer->look_again_ms > 0)
          rooms_due_at_ = steady_now() + std::chrono::milliseconds{answer->look_again_ms};
        for (Order order : answer->orders) {
          order.who = printable(order.who, kMaxModeratorNameBytes) + " at the centre";
          const Result<std::string> done = server_.obey(order);
          if (!done)
            log_warning("an order from the centre came to nothing: " + done.error().message);
        }
      });
}

}  // namespace tutti
