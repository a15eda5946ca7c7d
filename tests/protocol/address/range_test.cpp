#include <gtest/gtest.h>

#include "protocol/address/address_range.hpp"

namespace tutti {
namespace {

TEST(AddressRange, ARangeCoversOnlyAddressesOfItsOwnFamily) {
  constexpr IpAddress kIpv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 192, 0, 2, 1};
  constexpr IpAddress kIpv6{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xfe, 192, 0, 2, 1};
  for (const int bits : {0, 8, 64, 80, 95}) {
    EXPECT_TRUE((AddressRange{kIpv6, bits}.covers(kIpv6))) << bits;
    EXPECT_FALSE((AddressRange{kIpv6, bits}.covers(kIpv4))) << bits;
  }
  for (const int bits : {96, 120, 128}) {
    EXPECT_TRUE((AddressRange{kIpv4, bits}.covers(kIpv4))) << bits;
    EXPECT_FALSE((AddressRange{kIpv4, bits}.covers(kIpv6))) << bits;
  }
}

}  // namespace
}  // namespace tutti
