#pragma once

#include "protocol/address/address.hpp"

namespace tutti {

struct AddressRange {
  IpAddress first;
  int prefix_bits = 0;  // This counts within all 128 bits, for IPv4 too.

  // "192.0.2.7", "192.0.2.0/24" or "2001:db8::/48". Bits beyond the prefix are dropped.
  static Result<AddressRange> parse(std::string_view text);

  // Always with the prefix's length.
  [[nodiscard]] std::string text() const;
  // An IPv6 range covers no IPv4 address, although those are held as a part of IPv6.
  [[nodiscard]] bool covers(const IpAddress& address) const;
};

}  // namespace tutti
