#pragma once

#include <array>

#include "protocol/messages/packets.hpp"
#include "protocol/session/instant.hpp"

namespace tutti {

// Where the log ended at each of the latest sends.
class LogMarks {
 public:
  static constexpr std::size_t kSendsKept = 30;  // One second.

  void mark(std::size_t log_size) { sizes_[++count_ % sizes_.size()] = log_size; }
  [[nodiscard]] std::size_t sends_ago(std::size_t sends) const {
    return sizes_[(count_ + sizes_.size() - sends) % sizes_.size()];
  }

 private:
  std::array<std::size_t, kSendsKept + 1> sizes_{};
  std::size_t count_ = 0;
};

struct LogRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
};

// Decides which bytes of the log one client is sent, and by which route. Whatever the client
// claims, it gets no byte through the tunnel twice, and at most ten datagrams of repairs a second.
class LogFeed {
 public:
  struct Plan {
    std::optional<LogRange> datagrams;  // Even an empty range is sent, for the status beside it.
    std::optional<LogRange> repair;
    std::optional<LogRange> tunnel;
    std::optional<WireTime> slowest_transit;
    bool hears_datagrams = false;
  };

  explicit LogFeed(Instant now) : heard_at_(now) {}

  // `time` is the match's.
  void hear(const InputPacket& packet, bool by_datagram, WireTime time, std::size_t log_size,
            Instant now);
  // Call it once for each mark. `datagram_room` is how much of the log one datagram holds.
  [[nodiscard]] Plan plan(const LogMarks& marks, std::size_t datagram_room, Instant now);

  [[nodiscard]] bool was_heard() const { return newest_stamp_.has_value(); }
  [[nodiscard]] Instant heard_at() const { return heard_at_; }
  [[nodiscard]] std::size_t acknowledged() const { return acknowledged_; }

 private:
  [[nodiscard]] LogRange recent(const LogMarks& marks, std::size_t datagram_room) const;
  std::optional<LogRange> take_for_tunnel();

  Instant heard_at_;
  std::optional<Instant> datagram_heard_at_;
  std::uint32_t sends_since_datagram_ = 0;
  std::optional<WireTime> newest_stamp_;
  std::optional<WireTime> slowest_transit_;
  std::size_t acknowledged_ = 0;
  bool has_gap_ = false;
  std::uint64_t gap_repeated_ = 0;  // How many packets in a row have reported it with no progress.
  bool wants_tunnel_ = false;
  bool wants_repeats_ = false;

  std::size_t tunnelled_ = 0;
  std::size_t tunnel_until_ = 0;
  Instant repaired_at_;
};

}  // namespace tutti
