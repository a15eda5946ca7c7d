#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "protocol/session/instant.hpp"
#include "server/host/server_status.hpp"

namespace tutti {

// Agones' states, as far as they differ for us.
enum class AgonesState { starting, waiting, ready, allocated, shut_down };

// What the sidecar says. A counter or list that the manifest does not declare is unset.
struct AgonesRecord {
  struct Counter {
    std::int64_t count = 0;
    std::int64_t capacity = 0;
  };
  struct List {
    std::set<std::string> values;
    std::int64_t capacity = 0;
  };

  AgonesState state = AgonesState::starting;
  std::string last_allocated;  // Changes with each allocation, even of an allocated server.
  std::optional<Counter> rooms;
  std::optional<List> players;
  FleetPlace place;
};

// What the server is doing.
struct AgonesLoad {
  bool is_healthy = true;
  bool is_draining = false;
  bool has_unpublished = false;
  std::size_t running_matches = 0;
  std::int64_t rooms = 0;
  std::int64_t max_players = 0;
  std::set<std::string> players;
};

enum class AgonesRequest { ready, allocate, shutdown };

struct AgonesOrders {
  std::optional<AgonesRequest> request;
  std::optional<std::int64_t> rooms;
  // The first are taken off the list before the others are added.
  std::vector<std::string> gone_players;
  std::vector<std::string> new_players;
};

// Decides what to ask of Agones. It compares the server with the record afresh each time, so a
// request that a sidecar lost, by hanging or restarting, is simply made again.
class AgonesLifecycle {
 public:
  // A change takes a while to show, and a second `ready` could undo an allocation.
  static constexpr Duration kRepeatAfter = std::chrono::seconds{5};

  // Each change of the list is a request, and heartbeats must not wait for hundreds of them.
  static constexpr std::size_t kMaxListChanges = 32;

  explicit AgonesLifecycle(Duration idle_grace) : idle_grace_(idle_grace) {}

  [[nodiscard]] AgonesOrders decide(const AgonesLoad& load, const AgonesRecord& record,
                                    Instant now);
  // The sidecar took the count that was ordered.
  void rooms_were_set(std::int64_t count) { known_count_ = count; }

 private:
  struct Promise {
    std::int64_t rooms = 0;
    Instant expires;
  };

  bool has_idled(const AgonesLoad& load, const AgonesRecord& record, Instant now);
  std::optional<AgonesRequest> next_request(const AgonesLoad& load, const AgonesRecord& record,
                                            Instant now);
  std::int64_t promised_rooms(std::int64_t rooms, std::int64_t count, Instant now);

  Duration idle_grace_;
  std::optional<Instant> idle_since_;
  std::string last_allocated_;
  std::optional<AgonesRequest> last_request_;
  Instant requested_at_;

  // Rooms that an allocator has counted, and whose players are still on their way.
  std::deque<Promise> promises_;
  std::int64_t known_count_ = 0;  // Anything above it is an allocator's doing.
  std::int64_t known_rooms_ = 0;
};

}  // namespace tutti
