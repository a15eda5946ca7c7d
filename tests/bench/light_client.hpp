#pragma once

#include <netinet/in.h>

#include "protocol/link/sealed_datagram.hpp"
#include "protocol/link/stream/dialer.hpp"
#include "protocol/link/stream/tls_stream.hpp"
#include "protocol/messages/messages.hpp"
#include "protocol/messages/packets.hpp"
#include "protocol/session/limits.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/core/random.hpp"

namespace tutti {

// One client's sealed datagrams to a port of 127.0.0.1. Nothing waits on the socket: waking a
// client costs the sender only on loopback, and would be counted as the server's work.
class PolledChannel {
 public:
  PolledChannel(std::uint16_t port, const LinkSecret& secret, ChannelId id)
      : sealer_(secret, DatagramDirection::to_server, id),
        opener_(secret, DatagramDirection::to_client, id) {
    const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    if (::connect(socket_.descriptor(), reinterpret_cast<const sockaddr*>(&to), sizeof to) != 0) {
      throw std::runtime_error("cannot open a client's socket");
    }
  }

  void send(ByteView payload) {
    DatagramBuffer buffer;
    const ByteView sealed = sealer_.seal(payload, buffer);
    ::send(socket_.descriptor(), sealed.data(), sealed.size(), 0);
  }

  // Empty if none is waiting.
  ByteView receive(DatagramBuffer& payload) {
    DatagramBuffer buffer;
    const ssize_t size = ::recv(socket_.descriptor(), buffer.data(), buffer.size(), 0);
    if (size <= 0) return {};
    return opener_.open({buffer.data(), static_cast<std::size_t>(size)}, payload).payload;
  }

 private:
  Socket socket_{::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0)};
  DatagramSealer sealer_;
  DatagramOpener opener_;
};

// To the server, a player like any other: its own key, TLS connection and UDP port, thirty packets
// a second, and six changes of direction. It does so little else that one core can play thousands.
class LightClient {
 public:
  LightClient(EventLoop& loop, std::uint16_t port, JoinRoom room, std::uint64_t temperament)
      : port_(port),
        room_(std::move(room)),
        temperament_(temperament),
        dialer_(loop, {"127.0.0.1", port}, {}, [this, &loop](Result<Dialed> dialed) {
          if (!dialed) throw std::runtime_error(dialed.error().message);
          const TlsIdentity identity{KeyPair::generate()};
          stream_.emplace(loop, std::move(dialed->socket), TlsRole::client, &identity,
                          StreamLimits{}, events());
        }) {}

  [[nodiscard]] bool has_joined() const { return has_joined_; }
  // Those of the server's packets that it has read.
  [[nodiscard]] std::uint64_t packets_heard() const { return packets_heard_; }
  // Set once the match is over.
  [[nodiscard]] const std::optional<int>& filled_ticks() const { return filled_ticks_; }

  void say(const ClientMessage& message) { stream_->send(encode_client_message(message)); }

  // Call it every kSendInterval.
  void play(PacketCodec& codec, InputPacket& packet, Instant now) {
    if (has_joined_ && now - pinged_at_ >= kPingInterval) {
      pinged_at_ = now;
      say(Request::ping);
    }
    if (!channel_) return;
    DatagramBuffer buffer;
    for (ByteView bytes; !(bytes = channel_->receive(buffer)).empty();) hear(codec, bytes, now);
    packet.stamp = std::chrono::duration_cast<WireTime>(now - made_at_);
    packet.log_received = log_received_;
    packet.log_has_gap = has_gap_;
    packet.first_tick = next_input_;
    packet.inputs.clear();
    const Tick end = start_ ? tick_at(now - *start_) + kLead : Tick{};
    for (Tick tick = next_input_; tick < end && packet.inputs.size() < kMaxInputsPerPacket;
         ++tick) {
      packet.inputs.push_back(input_at(tick));
    }
    channel_->send(codec.encode(packet));
  }

 private:
  static constexpr TickCount kLead{4};

  [[nodiscard]] Input input_at(Tick tick) const {
    constexpr std::array<float, 3> kAxis{0, 1, -1};
    const std::uint64_t stretch = (tick.index + temperament_) / 10;
    // Even and odd stretches draw from different directions, so each begins with a change.
    const auto keys = 2 * Random{temperament_ << 32 | stretch}.whole(0, 3) + 1 + stretch % 2;
    return Input::moving({kAxis.at(keys % 3), kAxis.at(keys / 3)});
  }

  void hear(PacketCodec& codec, ByteView bytes, Instant now) {
    const LogPacket packet = codec.decode_log_packet(bytes).value();
    ++packets_heard_;
    start_ = std::min<Instant>(start_.value_or(Instant::max()), now - packet.time);
    next_input_ = std::max(next_input_, packet.next_input);
    has_gap_ = packet.log_offset > log_received_;
    const auto end = static_cast<std::uint32_t>(packet.log_offset + packet.log.size());
    if (!has_gap_) log_received_ = std::max(log_received_, end);
  }

  void read(const ServerMessage& message) {
    std::visit(
        Overloaded{[&](const Welcome&) { say(room_); },
                   [&](const RoomUpdate& room) {
                     if (!std::exchange(has_joined_, true)) say(HaveLevel{room.state.level.id});
                   },
                   [&](const MatchStart& match) {
                     slot_ = match.slot.value();
                     channel_.emplace(port_, secret_, match.channel);
                     start_.reset();
                     next_input_ = {};
                     log_received_ = 0;
                   },
                   [&](const Tunnelled& tunnelled) {
                     PacketCodec codec;
                     hear(codec, tunnelled.packet, steady_now());
                   },
                   [&](const MatchEnd& end) { filled_ticks_ = end.filled_ticks.at(slot_.index); },
                   [&](const Refusal& refusal) { throw std::runtime_error(refusal.reason); },
                   [](const auto&) {}},
        message);
  }

  TlsStream::Events events() {
    return {[this](const PublicKey&, const LinkSecret& secret) {
              secret_ = secret;
              say(Hello{.name = "light", .bot = true});
            },
            [this](ByteView bytes) { read(*decode_server_message(bytes)); }, [] {},
            [](CloseReason) { throw std::runtime_error("the server hung up on a client"); }};
  }

  std::uint16_t port_;
  JoinRoom room_;
  std::uint64_t temperament_;
  Instant made_at_ = steady_now();
  Dialer dialer_;
  std::optional<TlsStream> stream_;
  LinkSecret secret_;
  Instant pinged_at_ = made_at_;
  bool has_joined_ = false;

  std::optional<PolledChannel> channel_;
  Slot slot_;
  std::optional<Instant> start_;
  Tick next_input_;
  std::uint32_t log_received_ = 0;
  bool has_gap_ = false;
  std::uint64_t packets_heard_ = 0;
  std::optional<int> filled_ticks_;
};

}  // namespace tutti
