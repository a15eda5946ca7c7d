#pragma once

#include "protocol/address/address.hpp"
#include "protocol/session/instant.hpp"

namespace tutti {

inline constexpr std::uint16_t kDefaultHttpPort = 27116;

struct HttpSettings {
  bool enabled = true;
  IpAddress bind = IpAddress::from_v4({127, 0, 0, 1});
  // 0 picks a free one. If unset, kDefaultHttpPort, and the server does without if that is taken.
  std::optional<std::uint16_t> port;
  bool is_behind_proxy = false;  // Every request comes from one that adds to X-Forwarded-For.

  // For a replay that is posted.
  std::size_t verify_max_bytes = std::size_t{8} << 20;
  Duration verify_max_time = std::chrono::seconds{10};
  std::size_t verify_max_jobs = 2;  // At once; 0 refuses all.
};

}  // namespace tutti
