#include "protocol/session/server/hub_config.hpp"

#include <fmt/core.h>

#include "shared/level/limits.hpp"
#include "shared/level_io/packed.hpp"

namespace tutti {

Result<std::shared_ptr<const OfferedLevel>> check_upload(ByteView packed,
                                                         const UploadLimits& limits) {
  constexpr std::size_t kMaxExpansion = 8;
  Result<LoadedLevel> loaded =
      unpack_level(packed, std::min(limits.max_bytes * kMaxExpansion, kMaxLevelWithMediaBytes));
  if (!loaded) return loaded.error();
  const Result<std::vector<Instance>> instances = expand(*loaded->level);
  if (!instances) return instances.error();
  if (instances->size() > limits.max_objects) {
    return Error{fmt::format("it has {} objects; this server's limit is {}", instances->size(),
                             limits.max_objects)};
  }
  if (loaded->title.empty()) loaded->title = "The host's level";
  return offer_level(kUploadedLevel, *loaded);
}

}  // namespace tutti
