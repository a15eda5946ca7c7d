#include "server/host/records/conduct_keeper.hpp"

#include "protocol/session/hub_operator.hpp"
#include "server/records/chat_log.hpp"

namespace tutti {

ConductKeeper::ConductKeeper(EventLoop& loop, const std::filesystem::path& data_dir, Hub& hub,
                             Duration keep_chat_for)
    : hub_(hub),
      writing_timer_(loop),
      forgetting_timer_(loop),
      thread_(loop, data_dir, kMaxWaitingJobs) {
  this->keep_chat_for(keep_chat_for);
}

void ConductKeeper::keep_chat_for(Duration time) {
  chat_seconds_ = time / std::chrono::seconds{1};
  forget_the_old();
}

void ConductKeeper::keep(SaidLine line) {
  if (lines_.size() == kMaxWaitingLines) return;
  if (lines_.empty()) writing_timer_.arm_after(kWritingInterval, [this] { write_lines(); });
  line.at = unix_now();
  line.kept_until = line.at + chat_seconds_;
  lines_.push_back(std::move(line));
}

void ConductKeeper::write_lines() {
  if (lines_.empty()) return;
  thread_.ask(
      [lines = std::exchange(lines_, {})](Store& store) { return keep_lines(store, lines); },
      [this](const Status& kept) { fault_.follow(kept); });
}

void ConductKeeper::keep(PlayerReport report) {
  write_lines();  // The report is about them.
  report.at = unix_now();
  thread_.ask([report](Store& store) { return keep_report(store, {.report = report}); },
              [this, reporter = report.reporter.key](const Status& kept) {
                fault_.follow(kept);
                if (kept) ++reports_kept_;
                hub_.operate().tell(
                    reporter, kept ? "Your report has gone to the moderators"
                                   : "The server could not keep your report; try again later");
              });
}

void ConductKeeper::note(const Order& order) {
  thread_.ask([order](Store& store) { return note_order(store, order); },
              [](const Status& noted) {
                if (!noted)
                  log_warning("an order is not in the audit log: " + noted.error().message);
              });
}

void ConductKeeper::forget_the_old() {
  forgetting_timer_.arm_after(kForgettingInterval, [this] { forget_the_old(); });
  thread_.ask(
      [seconds = chat_seconds_](Store& store) {
        const Status forgotten = forget_old_lines(store, unix_now(), seconds);
        return forgotten ? forget_old_reports(store, unix_now()) : forgotten;
      },
      [this](const Status& done) { fault_.follow(done); });
}

}  // namespace tutti
