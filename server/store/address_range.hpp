#pragma once

#include "protocol/link/address.hpp"

namespace tutti {

struct AddressRange {
  IpAddress first;
  int prefix_bits = 0;  // Of all 128, for IPv4 too.

  // "192.0.2.7", "192.0.2.0/24" or "2001:db8::/48". Bits beyond the prefix are dropped.
  static Result<AddressRange> parse(std::string_view text);

  // Always with the prefix's length.
  [[nodiscard]] std::string text() const;
};

}  // namespace tutti
