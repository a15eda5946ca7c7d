#pragma once

#include "shared/core/result.hpp"

namespace tutti {

// What copying out a foreign level's prefabs will make. Doubles, so that no bomb can overflow them.
struct Bulk {
  double objects = 0;
  double keys = 0;
  double text_bytes = 0;
};

Status check_bulk(const Bulk& bulk);
Status check_prefab_depth(int nesting);

}  // namespace tutti
