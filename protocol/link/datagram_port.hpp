#pragma once

#include <functional>
#include <memory>

#include "protocol/link/event_loop.hpp"
#include "protocol/link/query/query_responder.hpp"
#include "protocol/link/sealed_datagram.hpp"
#include "protocol/link/socket.hpp"

namespace tutti {

struct DatagramCounters {
  std::uint64_t received = 0;  // Accepted ones.
  std::uint64_t bytes_received = 0;
  std::uint64_t sent = 0;
  std::uint64_t bytes_sent = 0;
  std::uint64_t address_changes = 0;
  std::uint64_t dropped_bad_size = 0;
  std::uint64_t dropped_unknown_channel = 0;
  std::uint64_t dropped_forged = 0;
  std::uint64_t dropped_replayed = 0;
  std::uint64_t unsent_no_address = 0;  // The peer had not been heard from.
  std::uint64_t unsent_error = 0;       // The system's buffer was full, or there was no route.
  QueryCounters queries;                // Their replies count as sent.
};

// The server's end of sealed datagrams, for the channels of one thread.
class DatagramPort {
 public:
  // The bytes last until it returns. It may call anything here.
  using OnDatagram = std::function<void(ChannelId, ByteView)>;

  // `socket` is one of `ServerSockets::datagrams`.
  DatagramPort(EventLoop& loop, Socket socket, OnDatagram on_datagram);
  DatagramPort(const DatagramPort&) = delete;
  DatagramPort& operator=(const DatagramPort&) = delete;
  ~DatagramPort();

  // `channel` must not be open, and must never have been opened with this secret before.
  void open(ChannelId channel, const LinkSecret& secret);
  void close(ChannelId channel);

  // Queues at most kMaxDatagramPayload bytes for where the channel's newest datagram came from.
  // Before its first, and for a closed channel, nothing is sent. A full queue flushes itself.
  void send(ChannelId channel, ByteView payload);
  void flush();

  // From now on A2S queries get these. Only the port that `query_port_of` names receives any.
  void answer_queries(QueryReplies replies);

  [[nodiscard]] const DatagramCounters& counters() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

}  // namespace tutti
