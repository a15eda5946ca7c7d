#pragma once

#include "shared/core/result.hpp"
#include "shared/level_io/import/bullet_hero/reader.hpp"

// That game's objects with every placement copied out. Our own prefabs cannot stand in for them,
// as each copy has its own id and overrides.
namespace tutti::bullet_hero {

enum class Kind : std::uint8_t { rect, shape, effect, text, placement };

inline constexpr std::int64_t kCameraId = -1;
inline constexpr std::int64_t kPlayerId = -2;

// In that game's frames. An anchored edge follows the parent's.
struct Span {
  std::int64_t start = 1;
  std::int64_t duration = 1;
  bool anchored_start = false;
  bool anchored_end = false;
};

struct Override {
  std::string_view field;
  std::int32_t key = -1;  // Negative for the whole field.
  JsonValue value;
};

struct Draft {
  Kind kind = Kind::rect;
  std::int64_t id = 0;
  std::int64_t parent = 0;
  Span span;
  std::int64_t skipped_frames = 0;  // A placement's keys count from this long before its start.
  JsonValue own;
  // What holds the seven transform tracks: for a placement, its prefab's root.
  JsonValue transform;
  std::vector<Override> overrides;

  // These two apply the overrides.
  [[nodiscard]] JsonValue field(std::string_view name) const;
  [[nodiscard]] std::vector<JsonValue> keys(std::string_view name, Reader& in) const;
};

// Counts before it copies, and refuses what would pass our limits.
Result<std::vector<Draft>> read_drafts(JsonValue objects, JsonValue prefabs, Reader& in);

}  // namespace tutti::bullet_hero
