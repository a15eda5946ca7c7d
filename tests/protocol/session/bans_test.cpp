#include "protocol/session/server/bans.hpp"

#include <gtest/gtest.h>

namespace tutti {
namespace {

TEST(AddressPrefix, ARangeCoversOnlyAddressesOfItsOwnFamily) {
  constexpr AddressBytes kIpv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 192, 0, 2, 1};
  constexpr AddressBytes kIpv6{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xfe, 192, 0, 2, 1};
  for (const int bits : {0, 8, 64, 80, 95}) {
    EXPECT_TRUE((AddressPrefix{kIpv6, bits}.covers(kIpv6))) << bits;
    EXPECT_FALSE((AddressPrefix{kIpv6, bits}.covers(kIpv4))) << bits;
  }
  for (const int bits : {96, 120, 128}) {
    EXPECT_TRUE((AddressPrefix{kIpv4, bits}.covers(kIpv4))) << bits;
    EXPECT_FALSE((AddressPrefix{kIpv4, bits}.covers(kIpv6))) << bits;
  }
}

}  // namespace
}  // namespace tutti
