#pragma once

#include "client/profile/history.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// The tick, what differs, whether that persists, and `whereabouts` of the report.
[[nodiscard]] std::string desync_sentence(const Desync& desync, bool has_run_again,
                                          std::string_view whereabouts);

// Tells the outside world of each match: its result line, its replay, and any desync.
class MatchReporter {
 public:
  MatchReporter(History& history, std::filesystem::path desync_folder)
      : history_(history), desync_folder_(std::move(desync_folder)) {}

  // Gives the desync's sentence each time that there is news of it.
  [[nodiscard]] std::optional<std::string> follow(const LiveMatch& match,
                                                  std::span<ClientSession* const> couch);

 private:
  void report_end(const LiveMatch& match, std::span<ClientSession* const> couch);
  [[nodiscard]] std::string save_desync(const LiveMatch& match) const;

  History& history_;
  std::filesystem::path desync_folder_;
  MatchId match_;
  bool has_reported_end_ = false;
  std::string whereabouts_;
  std::string desync_;
};

}  // namespace tutti
