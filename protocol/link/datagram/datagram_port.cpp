#include "protocol/link/datagram_port.hpp"

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

#include "protocol/link/datagram/datagram_batch.hpp"
#include "shared/core/flat_map.hpp"
#include "shared/core/key_pair.hpp"

namespace tutti {

class DatagramPort::State : public std::enable_shared_from_this<State> {
 public:
  State(EventLoop& loop, Socket socket, OnDatagram on_datagram)
      : loop_(loop),
        pause_(loop),
        batcher_(socket.descriptor()),
        socket_(std::move(socket)),
        watch_(loop.context()),
        on_datagram_(std::move(on_datagram)) {}

  ~State() { stop_watching(); }

  // Asio wakes its loop for each datagram of a socket that it holds, awaited or not. So it holds
  // ours only while none are coming.
  void await_datagrams() {
    watch_.assign(asio::ip::udp::v6(), socket_.descriptor());
    watch_.async_wait(asio::socket_base::wait_read,
                      [self = shared_from_this()](const std::error_code&) {
                        self->stop_watching();
                        self->take_turn();
                      });
  }

  // One batch for each turn, so that a flood cannot keep the loop from its timers. Waking for each
  // datagram costs more than reading it, so while they keep coming they are left to gather a
  // little.
  void take_turn() {
    if (!socket_) return;
    const std::size_t count = receive_batch();
    if (!socket_) return;
    if (count == 0) return await_datagrams();
    constexpr Duration kGathering = std::chrono::milliseconds{1};
    if (count < incoming_.size())
      return pause_.arm_after(kGathering, [this] { shared_from_this()->take_turn(); });
    loop_.post([self = shared_from_this()] { self->take_turn(); });
  }

  void abandon() {
    stop_watching();
    socket_ = {};
    pause_.cancel();
    channels_ = {};
  }

  void open(ChannelId id, const LinkSecret& secret) {
    [[maybe_unused]] const bool is_new =
        channels_.add(id.value, std::make_unique<Channel>(id, secret));
    assert(is_new);
  }

  void close(ChannelId id) { channels_.erase(id.value); }

  void send(ChannelId id, ByteView payload) {
    const auto* found = channels_.find(id.value);
    if (found == nullptr) return;
    Channel& channel = **found;
    if (!channel.route) {
      ++counters_.unsent_no_address;
      return;
    }
    BatchedDatagram& datagram = outgoing_[queued_];
    datagram.route = *channel.route;
    datagram.size = channel.sealer.seal(payload, datagram.bytes).size();
    if (datagram.size == 0) {
      ++counters_.unsent_error;
    } else if (++queued_ == outgoing_.size()) {
      flush();
    }
  }

  void flush() {
    const DatagramBatcher::Sent sent = batcher_.send(std::span{outgoing_}.first(queued_));
    counters_.sent += sent.datagrams;
    counters_.bytes_sent += sent.bytes;
    counters_.unsent_error += queued_ - sent.datagrams;
    queued_ = 0;
  }

  void answer_queries(QueryReplies replies) {
    if (responder_) return responder_->set_replies(std::move(replies));
    QueryResponder::Secret secret{};
    fill_with_entropy(secret);
    responder_.emplace(secret, std::move(replies));
  }

  [[nodiscard]] const DatagramCounters& counters() const { return counters_; }

 private:
  struct Channel {
    Channel(ChannelId id, const LinkSecret& secret)
        : sealer(secret, DatagramDirection::to_client, id),
          opener(secret, DatagramDirection::to_server, id) {}

    DatagramSealer sealer;
    DatagramOpener opener;
    std::optional<DatagramRoute> route;
  };

  void stop_watching() {
    std::error_code was_not_watching;
    watch_.release(was_not_watching);
  }

  std::size_t receive_batch() {
    const auto batch = batcher_.receive(incoming_);
    // With thousands of channels each is far from the processor, so all are sent for at once.
    for (const BatchedDatagram& datagram : batch) {
      const std::optional<ChannelId> id = claimed_channel(content_of(datagram));
      if (const auto* found = id ? channels_.find(id->value) : nullptr) {
        __builtin_prefetch(&(*found)->opener);
        __builtin_prefetch(&(*found)->route);
      }
    }
    bool has_replies = false;
    for (const BatchedDatagram& datagram : batch) {
      if (responder_ && QueryResponder::is_query(content_of(datagram))) {
        has_replies |= reply_to(datagram);
        continue;
      }
      switch (deliver(datagram)) {
        case DatagramVerdict::bad_size: ++counters_.dropped_bad_size; break;
        case DatagramVerdict::unknown_channel: ++counters_.dropped_unknown_channel; break;
        case DatagramVerdict::forged: ++counters_.dropped_forged; break;
        case DatagramVerdict::replayed: ++counters_.dropped_replayed; break;
        case DatagramVerdict::accepted:
          ++counters_.received;
          counters_.bytes_received += datagram.size;
          break;
      }
    }
    if (has_replies && socket_) flush();
    return batch.size();
  }

  static ByteView content_of(const BatchedDatagram& datagram) {
    return {datagram.bytes.data(), std::min(datagram.size, datagram.bytes.size())};
  }

  bool reply_to(const BatchedDatagram& query) {
    static_assert(kMaxQueryReplyBytes <= kMaxDatagramBytes);
    const ByteView reply = responder_->answer(content_of(query), query.route.peer, steady_now());
    counters_.queries = responder_->counters();
    if (reply.empty()) return false;
    BatchedDatagram& datagram = outgoing_[queued_];
    datagram.route = query.route;
    datagram.size = reply.size();
    std::ranges::copy(reply, datagram.bytes.begin());
    if (++queued_ == outgoing_.size()) flush();
    return true;
  }

  DatagramVerdict deliver(const BatchedDatagram& datagram) {
    if (datagram.size > datagram.bytes.size()) return DatagramVerdict::bad_size;
    const ByteView bytes = content_of(datagram);
    const std::optional<ChannelId> id = claimed_channel(bytes);
    if (!id) return DatagramVerdict::bad_size;
    const auto* found = channels_.find(id->value);
    if (found == nullptr) return DatagramVerdict::unknown_channel;
    Channel& channel = **found;
    const OpenedDatagram opened = channel.opener.open(bytes, payload_);
    // A straggler from the old address must not undo a move.
    if (opened.is_newest && channel.route != datagram.route) {
      if (channel.route) ++counters_.address_changes;
      channel.route = datagram.route;
    }
    if (opened.verdict == DatagramVerdict::accepted) on_datagram_(*id, opened.payload);
    return opened.verdict;
  }

  EventLoop& loop_;
  Timer pause_;
  DatagramBatcher batcher_;
  Socket socket_;
  asio::ip::udp::socket watch_;
  OnDatagram on_datagram_;
  FlatMap<std::uint32_t, std::unique_ptr<Channel>> channels_;
  std::array<BatchedDatagram, kDatagramBatch> incoming_{};
  std::array<BatchedDatagram, kDatagramBatch> outgoing_{};
  std::size_t queued_ = 0;
  DatagramBuffer payload_{};
  std::optional<QueryResponder> responder_;
  DatagramCounters counters_;
};

DatagramPort::DatagramPort(EventLoop& loop, Socket socket, OnDatagram on_datagram)
    : state_(std::make_shared<State>(loop, std::move(socket), std::move(on_datagram))) {
  state_->await_datagrams();
}

DatagramPort::~DatagramPort() { state_->abandon(); }

void DatagramPort::open(ChannelId channel, const LinkSecret& secret) {
  state_->open(channel, secret);
}
void DatagramPort::close(ChannelId channel) { state_->close(channel); }
void DatagramPort::send(ChannelId channel, ByteView payload) { state_->send(channel, payload); }
void DatagramPort::flush() { state_->flush(); }
void DatagramPort::answer_queries(QueryReplies replies) {
  state_->answer_queries(std::move(replies));
}
const DatagramCounters& DatagramPort::counters() const { return state_->counters(); }

}  // namespace tutti
