#include "protocol/link/invite.hpp"

#include <gmock/gmock.h>

namespace tutti {
namespace {

TEST(Invite, CarriesAddressRoomAndKey) {
  const Invite invite{{"example.org", 7777}, "Friday night #1/ü", PublicKey{{0xab}}};
  EXPECT_EQ(invite.text(),
            "tutti://example.org:7777/Friday%20night%20%231%2F%C3%BC#ab" + std::string(62, '0'));
  EXPECT_EQ(*Invite::parse(" " + invite.text() + "\n"), invite);
}

TEST(Invite, MayBeABareAddressOrAnIpv6One) {
  EXPECT_EQ(*Invite::parse("example.org"), (Invite{{"example.org", kDefaultPort}}));
  const Invite invite{{"::1", 7777}, "main"};
  EXPECT_EQ(invite.text(), "tutti://[::1]:7777/main");
  EXPECT_EQ(*Invite::parse(invite.text()), invite);
}

TEST(Invite, ADamagedOneNamesItsFault) {
  EXPECT_THAT(Invite::parse("tutti://a/main#abcd").error().message,
              testing::HasSubstr("cut short"));
  EXPECT_THAT(Invite::parse("tutti://a/ma%4").error().message,
              testing::HasSubstr("two hex digits"));
  EXPECT_THAT(Invite::parse("tutti://a/ma%").error().message, testing::HasSubstr("two hex digits"));
  EXPECT_EQ(Invite::parse("tutti:///main").error().kind, ErrorKind::usage);
}

TEST(Invite, AZeroByteDoesNotCutTheRoomShort) {
  using namespace std::string_view_literals;
  for (const std::string_view text : {"tutti://a/ma%00in"sv, "tutti://a/ma\0%"sv}) {
    const Result<Invite> invite = Invite::parse(text);
    ASSERT_FALSE(invite);
    EXPECT_THAT(invite.error().message, testing::HasSubstr("zero byte"));
  }
  EXPECT_EQ(Invite::parse("tutti://a/%2500")->room, "%00");
}

}  // namespace
}  // namespace tutti
