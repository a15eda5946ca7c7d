#pragma once

#include <utility>

#include <asio/ip/address.hpp>

#include "protocol/address/address.hpp"

// Include this only where Asio is in use already, since its headers are slow to compile.

namespace tutti {

inline asio::ip::address to_asio(const IpAddress& address) {
  if (address.is_v4()) return asio::ip::address_v4{address.v4_octets()};
  return asio::ip::address_v6{address.bytes};
}

inline IpAddress from_asio(const asio::ip::address& address) {
  if (address.is_v4()) return IpAddress::from_v4(address.to_v4().to_bytes());
  return {address.to_v6().to_bytes()};
}

}  // namespace tutti
