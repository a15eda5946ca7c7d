#include <set>

#include <gmock/gmock.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/compress.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/random.hpp"
#include "shared/core/text.hpp"
#include "shared/core/time.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Hex, IsWrittenInLowerCaseAndReadInEither) {
  EXPECT_EQ(to_hex(Bytes{0x00, 0x9f, 0xff}), "009fff");
  EXPECT_EQ(from_hex("009FfF"), (Bytes{0x00, 0x9f, 0xff}));
}

TEST(Hex, RefusesAnythingButPairsOfDigits) {
  for (const char* text : {"a", "0g", "-1", "+1", " 1", "0x"}) EXPECT_FALSE(from_hex(text)) << text;
}

TEST(Ids, ParseOnlyTheirOwnLength) {
  const std::string digits(32, 'a');
  EXPECT_EQ(MatchId::parse(digits).value().hex(), digits);
  EXPECT_FALSE(MatchId::parse(digits + "aa"));
  EXPECT_FALSE(LevelId::parse(digits));
}

TEST(ByteIo, FixedNumbersAreLittleEndian) {
  Bytes bytes;
  write_fixed<std::uint32_t>(0xf102'0304, bytes);
  EXPECT_THAT(bytes, ElementsAre(4, 3, 2, 0xf1));
  EXPECT_EQ(ByteReader{bytes}.fixed<std::uint32_t>(), 0xf102'0304);
}

TEST(ByteIo, VarintsTakeAByteForEachSevenBits) {
  const std::vector<std::pair<std::uint32_t, std::size_t>> cases{
      {0, 1}, {127, 1}, {128, 2}, {16'383, 2}, {16'384, 3}, {UINT32_MAX - 1, 5}};
  for (const auto& [value, size] : cases) {
    Bytes bytes;
    write_varint(value, bytes);
    EXPECT_EQ(bytes.size(), size);
    EXPECT_EQ(ByteReader{bytes}.varint(), value);
  }
}

TEST(ByteIo, AVarintThatIsTooLargeReadsAsTheLargest) {
  EXPECT_EQ(ByteReader(Bytes{0x80, 0x80, 0x80, 0x80, 0x10}).varint(), UINT32_MAX);
  EXPECT_EQ(ByteReader(Bytes(9, 0x80)).varint(), UINT32_MAX);
}

TEST(ByteIo, ReadingPastTheEndGivesZerosAndIsRemembered) {
  const Bytes bytes{1, 2, 3};
  ByteReader reader{bytes};
  EXPECT_EQ(reader.fixed<std::uint16_t>(), 0x0201);
  EXPECT_FALSE(reader.ran_out());
  EXPECT_EQ(reader.fixed<std::uint16_t>(), 0);
  EXPECT_EQ(reader.fixed<std::uint8_t>(), 0);
  EXPECT_TRUE(reader.ran_out());
}

TEST(Hashes, MatchThePublishedValues) {
  EXPECT_EQ(hash_bytes({}).hex(), "2d06800538d394c2");
  EXPECT_EQ(sha256(bytes_of("abc")).hex(),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Hashes, AChainDependsOnItsOrder) {
  const ByteView a = bytes_of("a");
  const ByteView b = bytes_of("b");
  EXPECT_NE(hash_bytes(b, hash_bytes(a)), hash_bytes(a, hash_bytes(b)));
  EXPECT_NE(hash_bytes(b, hash_bytes(a)), hash_bytes(b));
}

TEST(Hashes, WordsCountAsTheirLittleEndianBytes) {
  EXPECT_EQ(hash_words(std::array<std::uint32_t, 1>{0x0403'0201}), hash_bytes(Bytes{1, 2, 3, 4}));
}

TEST(Hashes, BothZerosAreOneWord) {
  EXPECT_EQ(word_of(-0.0F), word_of(0.0F));
  EXPECT_NE(word_of(-1.0F), word_of(1.0F));
}

TEST(Hashes, ADigestCanBeTakenMidway) {
  Sha256 hasher;
  hasher.update(bytes_of("a"));
  EXPECT_EQ(hasher.digest(), sha256(bytes_of("a")));
  hasher.update(bytes_of("bc"));
  EXPECT_EQ(hasher.digest(), sha256(bytes_of("abc")));
}

TEST(Compression, GivesBackWhatWentIn) {
  const Bytes content(10'000, 7);
  EXPECT_LT(compress(content).size(), 100);
  EXPECT_EQ(*decompress(compress(content), content.size()), content);
  EXPECT_EQ(*decompress(compress({}), 0), Bytes{});
}

TEST(Compression, RefusesWhatWouldUnpackPastTheLimit) {
  EXPECT_THAT(decompress(compress(Bytes(2048)), 1024).error().message,
              HasSubstr("unpacks to 2 KiB; the limit is 1 KiB"));
}

TEST(Compression, RefusesAFrameThatIsCutOrAltered) {
  Bytes frame = compress(bytes_of("too short to shrink"));
  for (std::size_t size = 0; size < frame.size(); ++size) {
    EXPECT_FALSE(decompress(ByteView{frame}.first(size), 100)) << size;
  }
  frame[frame.size() / 2] ^= 1;
  EXPECT_THAT(decompress(frame, 100).error().message, HasSubstr("damaged"));
}

TEST(RandomStream, IsSplitMix64) {
  Random random{0};
  EXPECT_EQ(random.bits(), 0xe220'a839'7b1d'cdaf);
  EXPECT_EQ(random.bits(), 0x6e78'9e6a'a1b9'65f4);
}

TEST(RandomStream, AUnitNeverReachesOne) {
  EXPECT_EQ(unit_from_bits(0), 0);
  EXPECT_LT(unit_from_bits(UINT64_MAX), 1);
}

TEST(RandomStream, WholeNumbersIncludeBothEnds) {
  Random random{1};
  std::set<int> seen;
  for (int i = 0; i < 100; ++i) seen.insert(random.whole(-1, 2));
  EXPECT_THAT(seen, ElementsAre(-1, 0, 1, 2));
}

TEST(LevelTimes, RoundToTheNearestUnitOnBothSidesOfZero) {
  EXPECT_EQ(frames(1.6 / kUnitsPerFrame).units, 2);
  EXPECT_EQ(frames(-1.6 / kUnitsPerFrame).units, -2);
  EXPECT_EQ(frames(1.4 / kUnitsPerFrame).units, 1);
}

TEST(LevelTimes, TellUnitsApartAfterFourHours) {
  const LevelTime late = from_seconds(4 * 3600, 1000) + LevelTime{1};
  EXPECT_EQ(from_seconds(to_seconds(late, 1000), 1000), late);
}

TEST(Utf8, ExcludesOverlongFormsSurrogatesAndCutCharacters) {
  EXPECT_TRUE(is_utf8("a\u00f1\u65e5\U0001F3B5"));
  for (const char* text : {"\xc0\xaf", "\xed\xa0\x80", "a\xe6\x97", "\xff"}) {
    EXPECT_FALSE(is_utf8(text));
  }
}

TEST(Graphemes, KeepAccentsAndFlagsWhole) {
  EXPECT_THAT(graphemes("e\u0301\U0001F1EA\U0001F1F8\U0001F1E9\U0001F1EA!"),
              ElementsAre("e\u0301", "\U0001F1EA\U0001F1F8", "\U0001F1E9\U0001F1EA", "!"));
}

TEST(Graphemes, CountABadByteAlone) {
  EXPECT_THAT(graphemes("a\xff\u0301"), ElementsAre("a", "\xff", "\u0301"));
}

TEST(Printable, ReplacesWhatCouldForgeALineOrSteerATerminal) {
  EXPECT_EQ(printable("a\n\x1b\xff\u2028z"), "a\uFFFD\uFFFD\uFFFD\uFFFDz");
  const Bytes right_to_left_override{0xe2, 0x80, 0xae};
  EXPECT_EQ(printable(text_of(right_to_left_override)), "\uFFFD");
  EXPECT_EQ(printable("\u05e9\u05dc\u05d5\u05dd"), "\u05e9\u05dc\u05d5\u05dd");
}

TEST(Printable, CutsBetweenCharacters) {
  EXPECT_EQ(printable("ae\u0301z", 3), "a");
  EXPECT_EQ(printable("ae\u0301z", 4), "ae\u0301");
}

TEST(Printable, KeepsJustTheVisibleOfAllSingleBytes) {
  for (int byte = 0; byte < 256; ++byte) {
    const std::string text(1, static_cast<char>(byte));
    EXPECT_EQ(printable(text), byte >= 32 && byte < 127 ? text : "\uFFFD") << byte;
  }
}

TEST(Printable, TakesTheLargestLimitAsNone) { EXPECT_EQ(printable("whole", SIZE_MAX), "whole"); }

TEST(Trimming, TakesSpaceFromTheEndsOnly) {
  EXPECT_EQ(trimmed(" \ta b\r\n"), "a b");
  EXPECT_EQ(trimmed(" \n"), "");
}

TEST(ByteSizes, UseTheLargestUnitThatFits) {
  EXPECT_EQ(byte_size(1023), "1023 B");
  EXPECT_EQ(byte_size(1536), "1.5 KiB");
  EXPECT_EQ(byte_size(256 << 20), "256 MiB");
}

}  // namespace
}  // namespace tutti
