#include <gmock/gmock.h>

#include "protocol/messages/messages.hpp"
#include "shared/core/random.hpp"

namespace tutti {
namespace {

TEST(RoomCode, IsReadHoweverItWasTypedOrPasted) {
  for (const char* typed : {"KQ7-M2X", "kq7m2x", " Kq7 m2X\r\n", "KQ7 - M2X", "KQ7\u2013M2X",
                            "KQ7\u00a0M2X", "\ufeffKQ7-M2X\u200b"}) {
    ASSERT_TRUE(RoomCode::parse(typed)) << typed;
    EXPECT_EQ(RoomCode::parse(typed)->text(), "KQ7-M2X");
  }
  for (const char* other :
       {"", "KQ7-M2", "KQ7-M2XX", "K-Q7M2X", "KQ7-M0X", "member", "kq7m2x:27115"})
    EXPECT_FALSE(RoomCode::parse(other)) << other;
}

TEST(RoomCode, HoldsNoCharacterThatLooksLikeAnother) {
  Random random{1};
  for (int i = 0; i < 2000; ++i) {
    const RoomCode code = RoomCode::drawn_from(random.bits());
    EXPECT_EQ(code.text().find_first_of("0O1ILBSZGU"), std::string::npos);
    EXPECT_EQ(RoomCode::parse(code.text()), code);
  }
}

TEST(NamedServer, HasAHostThatCanStandInAnInviteAndANameThatCanBeShown) {
  const auto passed_on = [](const NamedServer& server) {
    return decode_server_message(encode_server_message(Referral{server}));
  };
  EXPECT_EQ(std::get<Referral>(*passed_on({"a\n\x1b[2J", {"::1"}})).centre.name,
            "a\ufffd\ufffd[2J");
  for (const char* host : {"a b", "a/b#c", "a:7", "a\n"})
    EXPECT_FALSE(passed_on({"", {host}})) << host;
}

}  // namespace

}  // namespace tutti
