#pragma once

#include <compare>
#include <cstdint>

namespace tutti {

// Names one connection's datagrams during one match. The server hands out a fresh one each time.
struct ChannelId {
  std::uint32_t value = 0;

  friend constexpr auto operator<=>(ChannelId, ChannelId) = default;
};

// Never an id: server-list queries start with these four bytes, and share the port.
inline constexpr ChannelId kNoChannel{0xffff'ffff};

}  // namespace tutti
