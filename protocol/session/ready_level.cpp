#include "protocol/session/ready_level.hpp"

#include "shared/core/text.hpp"
#include "shared/packed/packed.hpp"

namespace tutti {

ReadyLevel make_ready(LoadedLevel loaded) {
  auto baked = std::make_shared<const BakedLevel>(loaded.level);
  return {std::move(loaded), std::move(baked)};
}

std::shared_ptr<const OfferedLevel> offer_level(std::string_view name, const LoadedLevel& loaded) {
  const Level& level = *loaded.level;
  auto offered = std::make_shared<OfferedLevel>();
  offered->summary = {printable(name, kMaxLabelBytes),
                      printable(loaded.title.empty() ? name : loaded.title, kMaxLabelBytes),
                      loaded.id, static_cast<float>(to_seconds(level.length, level.fps))};
  offered->baked = std::make_shared<const BakedLevel>(loaded.level);
  offered->cost = cost_of(*offered->baked);
  offered->without_media = pack_level(level, {});
  if (!loaded.media->empty()) offered->with_media = pack_level(level, *loaded.media);
  return offered;
}

}  // namespace tutti
