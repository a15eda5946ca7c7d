#include "shared/level/level_id.hpp"

#include <functional>
#include <set>

#include <gtest/gtest.h>

#include "shared/core/hash.hpp"
#include "shared/level/fields.hpp"
#include "tests/support/random_level.hpp"

namespace tutti {
namespace {

// What keeps a new field from being left out of ids and packed levels.
static_assert(has_unlisted_field<Object>(std::make_index_sequence<kFieldCount<Object> - 1>{}));
static_assert(has_unlisted_field<Level>(std::make_index_sequence<kFieldCount<Level> - 1>{}));

// Changes each number, flag, choice and text below a value in turn, and puts it back.
struct EveryChange {
  std::function<void()> on_change;

  template <class T>
  void try_out(T& value, T other) {
    std::swap(value, other);
    on_change();
    std::swap(value, other);
  }

  template <class T>
  void walk(T& value) {
    if constexpr (HasFields<T>) {
      for_each_field<T>([&](std::uint32_t /*number*/, auto member) { this->walk(value.*member); });
    } else if constexpr (std::is_same_v<T, std::string>) {
      try_out(value, value + "!");
    } else if constexpr (std::is_same_v<T, bool>) {
      try_out(value, !value);
    } else if constexpr (std::is_enum_v<T>) {
      try_out(value, static_cast<T>(static_cast<int>(value) ^ 1));
    } else if constexpr (std::is_arithmetic_v<T>) {
      try_out(value, static_cast<T>(value + 1));
    } else {
      for (auto& item : value) walk(item);
    }
  }

  template <class T>
  void walk(std::pair<const std::string, T>& entry) {
    walk(entry.second);
  }

  template <class T>
  void walk(std::optional<T>& value) {
    try_out(value, value ? std::nullopt : std::optional{T{}});
    if (value) walk(*value);
  }

  void walk(EditorNotes& /*no_part_of_the_id*/) {}

  template <class... Kinds>
  void walk(std::variant<Kinds...>& value) {
    std::visit([this](auto& held) { this->walk(held); }, value);
  }
};

TEST(LevelId, EveryChangeOfOneFieldGivesAnIdOfItsOwn) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Level level = random_level(seed, {.objects = 6, .most_keys = 2});
    level.objects[0].repeat.resize(2);
    level.music = Music{"song.ogg"};
    level.media["song.ogg"] = {};
    std::set ids{level_id(level)};
    std::size_t changes = 0;
    EveryChange{[&] {
      ++changes;
      ids.insert(level_id(level));
    }}.walk(level);
    EXPECT_GT(changes, 1000U);
    EXPECT_EQ(ids.size(), changes + 1) << "seed " << seed;
  }
}

// The bytes are spelled out, so that a field that is added without breaking this changes no id.
TEST(LevelId, IsTheDigestOfTheNumberedFieldsThatAreNotAtTheirDefaults) {
  Level level;
  level.name = "a";
  level.objects = {{.layer = -1}};
  const Bytes fields{1, 1, 'a', 20, 1, 6, 0xff, 0xff, 0xff, 0xff, 0, 0};
  EXPECT_EQ(level_id(level).bytes, sha256(fields).bytes);
}

TEST(LevelId, IgnoresTheSignOfZeroAndDefaultsThatAreSpelledOut) {
  Level plain;
  plain.objects = {{.size = {{.value = Vec2{0, 2}}}, .uv = {{.value = {.tiling = {0, 0}}}}}};
  Level spelled = plain;
  spelled.objects[0].size[0].value = Vec2{-0.0F, 2};
  spelled.objects[0].scale = {{.value = Vec2{1, 1}}};
  spelled.objects[0].color = {{.value = Paint{}}};
  spelled.camera.zoom = {{.value = 10.0F}};
  spelled.player.visible = {{.value = true}};
  spelled.background = {{.value = kBlack}};
  spelled.post[0] = {{.value = {false, default_value(PostEffect::bloom).parameters}}};
  EXPECT_EQ(level_id(spelled), level_id(plain));

  plain.post[1] = spelled.post[1] = {{.value = default_value(PostEffect::chromatic_aberration)}};
  EXPECT_EQ(level_id(spelled), level_id(plain));
}

TEST(LevelId, TellsApartKindsOfValueAndTracksThatHoldTheSameNumbers) {
  const auto id_with = [](const Object& object) { return level_id({.objects = {object}}); };
  const std::set ids{id_with({.position = {{.value = RandomRect{{1, 2}, {3, 4}}}}}),
                     id_with({.position = {{.value = RandomLine{{1, 2}, {3, 4}}}}}),
                     id_with({.pivot = {{.value = RandomLine{{1, 2}, {3, 4}}}}}),
                     id_with({.shape = NoShape{}}), id_with({})};
  EXPECT_EQ(ids.size(), 5U);
}

}  // namespace
}  // namespace tutti
