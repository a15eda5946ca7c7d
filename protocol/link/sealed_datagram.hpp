#pragma once

#include <bitset>
#include <memory>
#include <optional>

#include "protocol/link/stream/link_secret.hpp"
#include "protocol/messages/channel_id.hpp"

// A sealed datagram, its numbers little-endian:
//
//   channel id (4) | counter (4) | AES-128-GCM ciphertext | tag (16)
//
// The first eight bytes are the nonce, so they are authenticated too. Each direction of each
// channel has a key of its own.

namespace tutti {

inline constexpr std::size_t kMaxDatagramBytes = 1200;
inline constexpr std::size_t kDatagramOverhead = 24;
inline constexpr std::size_t kMaxDatagramPayload = kMaxDatagramBytes - kDatagramOverhead;

using DatagramBuffer = std::array<std::uint8_t, kMaxDatagramBytes>;

enum class DatagramDirection : std::uint8_t { to_server, to_client };

// In the order of the checks.
enum class DatagramVerdict { bad_size, unknown_channel, forged, replayed, accepted };

// The id that a datagram claims, or none if its size is impossible.
[[nodiscard]] std::optional<ChannelId> claimed_channel(ByteView datagram);

class ChannelCipher;

class DatagramSealer {
 public:
  // A counter must never be used twice with the same secret, direction and channel.
  DatagramSealer(const LinkSecret& secret, DatagramDirection direction, ChannelId channel,
                 std::uint32_t first_counter = 0);
  ~DatagramSealer();

  // Gives the part of `out` that holds the datagram: nothing once the counters are used up.
  [[nodiscard]] ByteView seal(ByteView payload, DatagramBuffer& out);
  [[nodiscard]] std::uint32_t next_counter() const { return next_counter_; }

 private:
  std::unique_ptr<ChannelCipher> cipher_;
  ChannelId channel_;
  std::uint32_t next_counter_;
};

struct OpenedDatagram {
  DatagramVerdict verdict;
  ByteView payload;
  bool is_newest = false;  // No accepted datagram had a higher counter.
};

class DatagramOpener {
 public:
  // A datagram overtaken by this many counts as replayed.
  static constexpr std::uint32_t kReplayWindow = 256;

  DatagramOpener(const LinkSecret& secret, DatagramDirection direction, ChannelId channel);
  ~DatagramOpener();

  // The payload lies in `out`.
  [[nodiscard]] OpenedDatagram open(ByteView datagram, DatagramBuffer& out);
  [[nodiscard]] ChannelId channel() const { return channel_; }

 private:
  std::unique_ptr<ChannelCipher> cipher_;
  ChannelId channel_;
  std::int64_t newest_ = -1;
  std::bitset<kReplayWindow> seen_;  // Bit n is the counter n before the newest.
};

}  // namespace tutti
