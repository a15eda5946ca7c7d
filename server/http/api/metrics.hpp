#pragma once

#include <mutex>

#include "server/host/server_status.hpp"
#include "server/http/publisher.hpp"

namespace tutti {

// Any thread may count. No name here is a client's own text, so the maps stay small.
class HttpCounters {
 public:
  struct Totals {
    std::map<std::pair<std::string, int>, std::uint64_t> requests;  // By route and status.
    std::map<std::string, std::uint64_t> verifications;
  };

  void count_request(std::string_view route, int status);
  void count_verification(const std::string& verdict);
  [[nodiscard]] Totals totals() const;

 private:
  mutable std::mutex mutex_;
  Totals totals_;
};

// Each is missing while it cannot be read.
struct StorageFigures {
  std::optional<std::filesystem::space_info> space;
  std::optional<int> publish_queue;
  std::optional<int> flagged_runs;
  std::optional<int> open_reports;
};

// In Prometheus's text format. `publisher` may be null.
[[nodiscard]] std::string metrics_text(const ServerStatus& status, const HttpCounters::Totals& http,
                                       const Publisher* publisher, const StorageFigures& storage);

}  // namespace tutti
