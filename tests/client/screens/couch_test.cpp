#include "client/screens/state/couch.hpp"

#include <gmock/gmock.h>

#include "client/profile/couch_people.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

constexpr Device kLetters;
constexpr Device kArrowKeys{Device::Kind::arrows};
constexpr Device pad_numbered(int number) { return {Device::Kind::pad, number}; }

TEST(Couch, SomeoneAloneSteersWithAnythingAndOthersOnlyWithTheirOwn) {
  Couch couch;
  couch.join(pad_numbered(1));
  EXPECT_TRUE(couch.steers(0, kLetters));
  couch.join(kLetters);
  EXPECT_FALSE(couch.steers(0, kLetters));
  EXPECT_FALSE(couch.steers(0, pad_numbered(2)));
  EXPECT_TRUE(couch.steers(1, kArrowKeys));
  couch.join(kArrowKeys);
  EXPECT_FALSE(couch.steers(1, kArrowKeys));
  EXPECT_TRUE(couch.steers(2, kArrowKeys));
}

TEST(Couch, HoldsEightAndNoPersonSitsTwice) {
  Couch couch;
  for (int pad = 0; pad < 8; ++pad) EXPECT_TRUE(couch.join(pad_numbered(pad)));
  EXPECT_FALSE(couch.join(kLetters));
  couch.leave(2);
  couch.choose_person(6, -1, 8);
  EXPECT_EQ(couch.seats()[6].person, 2);
  couch.choose_person(6, -1, 8);
  EXPECT_EQ(couch.seats()[6].person, 2);
}

TEST(Couch, AnUnpluggedSeatGoesToTheNextPadThatNobodyHas) {
  Couch couch;
  for (const int pad : {1, 2}) couch.join(pad_numbered(pad));
  EXPECT_TRUE(couch.unplug(pad_numbered(2)));
  for (const int pad : {1, 3, 4}) couch.offer_spare(pad_numbered(pad));
  EXPECT_EQ(couch.seat_with(pad_numbered(3)), 1U);
  EXPECT_EQ(couch.seats()[1].person, 1);
}

TEST(CouchPeople, EachKeepsANameAndAKeyOfTheirOwn) {
  const ScratchFolder folder;
  const CouchPeople people{folder.path() / "couch"};
  EXPECT_EQ(people.name_of(2), "Guest 2");
  ASSERT_TRUE(people.rename(2, "Bo"));
  EXPECT_EQ(people.name_of(2), "Bo");
  folder.write("couch/2.name", "\uFEFF Grace \r\n");
  EXPECT_EQ(people.name_of(2), "Grace");
  EXPECT_EQ(people.count(), 2);
  EXPECT_EQ(people.key_of(2)->public_key(),
            CouchPeople{folder.path() / "couch"}.key_of(2)->public_key());
  EXPECT_NE(people.key_of(1)->public_key(), people.key_of(2)->public_key());
}

}  // namespace
}  // namespace tutti
