#pragma once

#include <atomic>

#include "protocol/session/instant.hpp"
#include "server/records/store.hpp"

namespace tutti {

struct PublishCounters {
  std::atomic<std::uint64_t> published = 0;
  std::atomic<std::uint64_t> postponed = 0;
  std::atomic<std::uint64_t> refused = 0;  // For good.
};

// Sends the data folder's publish queue to a central server, on a thread of its own. Any thread may
// call it, except one that must not block on the disk.
class Publisher {
 public:
  // `url` is http[s]://HOST[:PORT][/PREFIX]. An empty one gives null.
  static Result<std::unique_ptr<Publisher>> start(const std::filesystem::path& data_dir,
                                                  std::string_view url);
  static Status check_url(std::string_view url);
  // Abandons a request that is under way; its match stays queued.
  virtual ~Publisher() = default;

  // Says whether the queue is empty, after waiting up to `limit` for that. While someone waits, a
  // match that was postponed is tried again every second.
  virtual bool flush(Duration limit) = 0;

  // Ends the pause that follows a failure. It does not block.
  virtual void try_now() = 0;

  [[nodiscard]] virtual const PublishCounters& counters() const = 0;
};

}  // namespace tutti
