#include "shared/level_io/import/bulk.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"

namespace tutti {

Status check_bulk(const Bulk& bulk) {
  const auto over = [](const std::string& limit) {
    return Error{fmt::format("the level has more than {} once its prefabs are expanded", limit)};
  };
  if (bulk.objects > kMaxObjects) return over(fmt::format("{} objects", kMaxObjects));
  if (bulk.keys > kMaxKeys) return over(fmt::format("{} keys", kMaxKeys));
  if (bulk.text_bytes > kMaxLevelFileBytes) return over(byte_size(kMaxLevelFileBytes) + " of text");
  return Ok{};
}

Status check_prefab_depth(int nesting) {
  if (nesting <= kMaxPrefabNesting) return Ok{};
  return Error{
      fmt::format("prefabs form a cycle, or are nested more than {} deep", kMaxPrefabNesting)};
}

}  // namespace tutti
