#include "shared/packed/packed.hpp"

#include <gmock/gmock.h>

#include "shared/core/compress.hpp"
#include "shared/core/hash.hpp"
#include "shared/core/random.hpp"
#include "shared/level/level_id.hpp"
#include "shared/level/limits.hpp"
#include "shared/packed/packed_generated.h"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

constexpr std::size_t kUnpackLimit = kMaxLevelWithMediaBytes;

std::string refusal_to_unpack(ByteView bytes, std::size_t limit = kUnpackLimit) {
  const Result<LoadedLevel> loaded = unpack_level(bytes, limit);
  return loaded ? "" : loaded.error().message;
}

// Builds buffers that our own writer never would.
struct HandPackedLevel {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<packed::Object>> objects;

  void add_object_with_color(const Bytes& codes) {
    const auto color = packed::CreateColumnsDirect(builder, &codes);
    packed::ObjectBuilder object{builder};
    object.add_color(color);
    objects.push_back(object.Finish());
  }

  Bytes finish(std::uint32_t version = 1) {
    const auto list = builder.CreateVector(objects);
    const auto nothing = builder.CreateVector(Bytes{}).o;
    packed::LevelBuilder level{builder};
    level.add_version(version);
    level.add_fps(60);
    level.add_length(frames(60).units);
    level.add_objects(list);
    level.add_themes(nothing);
    level.add_shapes(nothing);
    level.add_prefabs(nothing);
    level.add_media(nothing);
    packed::FinishLevelBuffer(builder, level.Finish());
    return compress({builder.GetBufferPointer(), builder.GetSize()});
  }
};

struct PackedWithMedia : ::testing::Test {
  PackedWithMedia() {
    level.music = Music{"song.ogg", 1.5F, 120};
    level.objects[0].texture = "art/empty.png";
    level.objects[0].texture_wrap = TextureWrap::mirror;
    for (const auto& [name, content] : files) level.media[name] = sha256(content);
  }

  Level level = random_level(1);
  MediaFiles files{{"song.ogg", {1, 2, 3}}, {"art/empty.png", {}}};
};

TEST(Packed, UnpackingGivesTheLevelThatWasPacked) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Level level = random_level(seed);
    const Bytes bytes = pack_level(level, {});
    const Result<LoadedLevel> loaded = unpack_level(bytes, kUnpackLimit);
    ASSERT_TRUE(loaded) << "seed " << seed << ": " << loaded.error().message;
    EXPECT_TRUE(*loaded->level == level) << "seed " << seed;
    EXPECT_EQ(loaded->id, level_id(level));
    EXPECT_TRUE(looks_packed(bytes));
  }
}

TEST(Packed, AZeroIsKeptWhereTheDefaultIsAnotherValue) {
  Level level{.length = frames(1)};
  level.objects = {{.duration = LevelTime{},
                    .shape = NoShape{},
                    .text = Text{.mask = ""},
                    .inherit = {},
                    .uv = {{.value = {.tiling = {0, 2}}}}}};
  EXPECT_TRUE(*unpack_level(pack_level(level, {}), kUnpackLimit)->level == level);
}

TEST(Packed, ALevelOfOverAMillionTablesIsRead) {
  Level level{.length = frames(1)};
  Object object;
  for (auto* track : {&object.position, &object.scale, &object.size, &object.pivot,
                      &object.anchor_min, &object.anchor_max}) {
    track->resize(1);
  }
  level.objects.assign(150'000, object);
  EXPECT_EQ(refusal_to_unpack(pack_level(level, {})), "");
}

TEST_F(PackedWithMedia, MediaTravelWithTheLevel) {
  const Result<LoadedLevel> loaded = unpack_level(pack_level(level, files), kUnpackLimit);
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_TRUE(*loaded->level == level);
  EXPECT_EQ(*loaded->media, files);
}

TEST_F(PackedWithMedia, LeavingMediaOutKeepsTheId) {
  const Result<LoadedLevel> loaded = unpack_level(pack_level(level, {}), kUnpackLimit);
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(loaded->id, level_id(level));
  EXPECT_TRUE(loaded->media->empty());
}

TEST_F(PackedWithMedia, ASwappedSongIsRefused) {
  files["song.ogg"] = {4};
  EXPECT_THAT(refusal_to_unpack(pack_level(level, files)), ::testing::HasSubstr("digest"));
}

TEST(Packed, AnInvalidLevelIsRefused) {
  Level level = random_level(2);
  level.objects[0].parent = "nobody";
  EXPECT_THAT(refusal_to_unpack(pack_level(level, {})), ::testing::HasSubstr("unknown parent"));
}

TEST(Packed, OtherContentAndTooLargeContentAreRefused) {
  EXPECT_FALSE(looks_packed(bytes_of("{}")));
  EXPECT_NE(refusal_to_unpack({}), "");
  EXPECT_EQ(refusal_to_unpack(compress(bytes_of("some other file"))), "this is not a packed level");
  EXPECT_NE(refusal_to_unpack(pack_level(random_level(1), {}), 100), "");
}

TEST(Packed, WhatAValuesKindDoesNotUseStaysOutOfTheId) {
  Level plain;
  plain.length = frames(60);
  plain.screen_limit = {{.value = {.limited = false}}};
  Object& object = plain.objects.emplace_back();
  object.color.resize(1);
  object.font_size.resize(1);

  Level littered = plain;
  littered.screen_limit[0].value.max = {2, 1};
  littered.objects[0].shape = CatalogueShape{.sides = 7};
  littered.objects[0].font_size[0].value.min = 0.5F;
  Key<Paint>& key = littered.objects[0].color[0];
  key.ease.handles[1] = 1;
  key.value.colors[1] = ThemeColor{};
  key.value.angle = key.value.length = 2;
  EXPECT_EQ(unpack_level(pack_level(littered, {}), kUnpackLimit)->id, adopt_level(plain)->id);
}

TEST(Packed, ANewerVersionIsUnsupported) {
  EXPECT_EQ(refusal_to_unpack(HandPackedLevel().finish(1)), "");
  EXPECT_EQ(unpack_level(HandPackedLevel().finish(3), kUnpackLimit).error().kind,
            ErrorKind::unsupported);
}

TEST(Packed, BytesThatAreSharedCannotMultiply) {
  HandPackedLevel texts;
  const auto text = packed::CreateTextDirect(texts.builder, std::string(10'000, 'a').c_str());
  packed::ObjectBuilder object{texts.builder};
  object.add_text(text);
  texts.objects.assign(100, object.Finish());
  EXPECT_THAT(refusal_to_unpack(texts.finish()), ::testing::HasSubstr("many times"));
}

TEST(Packed, KeysOfOneByteEachCannotExhaustMemory) {
  Bytes codes{0xc0, 0x84, 0x3d};  // A million keys, all at their default.
  codes.resize(codes.size() + 1'000'000);
  HandPackedLevel level;
  level.add_object_with_color(codes);
  EXPECT_THAT(refusal_to_unpack(level.finish(), 2'000'000), ::testing::HasSubstr("more memory"));
}

TEST(Packed, ACutOrChangedFileIsRefused) {
  const Bytes whole = pack_level(random_level(3, {.objects = 3}), {});
  for (std::size_t size = 0; size < whole.size(); size += 7) {
    EXPECT_NE(refusal_to_unpack(ByteView{whole}.first(size)), "") << size;
  }
  Bytes changed = whole;
  changed[whole.size() / 2] ^= 1;
  EXPECT_NE(refusal_to_unpack(changed), "");
}

// The damage lies under a good checksum, so that it reaches the reader.
TEST(Packed, DamagedContentIsRefusedOrIsALevelThatSurvivesPacking) {
  Random random{1};
  int refused = 0;
  int accepted = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Bytes content = *decompress(pack_level(random_level(seed, {4}), {}), kUnpackLimit);
    for (int round = 0; round < 300; ++round) {
      Bytes damaged = content;
      for (int i = random.whole(1, 3); i > 0; --i) {
        const std::size_t place = random.bits() % damaged.size();
        damaged[place] = static_cast<std::uint8_t>(random.bits());
      }
      const Result<LoadedLevel> loaded = unpack_level(compress(damaged), kUnpackLimit);
      ++(loaded ? accepted : refused);
      if (!loaded) continue;
      ASSERT_EQ(unpack_level(pack_level(*loaded->level, {}), kUnpackLimit)->id, loaded->id);
    }
  }
  EXPECT_GT(refused, 1000);
  EXPECT_GT(accepted, 10);
}

}  // namespace
}  // namespace tutti
