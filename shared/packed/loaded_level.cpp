#include "shared/packed/loaded_level.hpp"

#include "shared/level/level_id.hpp"
#include "shared/level/unused.hpp"
#include "shared/level/validate.hpp"

namespace tutti {

LoadedLevel share_level(Level level, MediaFiles media) {
  const auto shared = std::make_shared<const Level>(std::move(level));
  return {shared, level_id(*shared), shared->name, std::make_shared<MediaFiles>(std::move(media))};
}

Result<LoadedLevel> adopt_level(Level level, MediaFiles media) {
  Diagnostics found;
  validate(level, found);
  if (!found.errors.empty()) return first_fault_of(found);
  clear_unused_throughout(level);
  return share_level(std::move(level), std::move(media));
}

}  // namespace tutti
