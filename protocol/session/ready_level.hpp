#pragma once

#include "protocol/messages/messages.hpp"
#include "shared/packed/loaded_level.hpp"
#include "shared/timeline/baked_level.hpp"
#include "shared/timeline/level_cost.hpp"

namespace tutti {

// A level that a match can start on at once.
struct ReadyLevel {
  LoadedLevel loaded;
  std::shared_ptr<const BakedLevel> baked;
};

[[nodiscard]] ReadyLevel make_ready(LoadedLevel loaded);

// A level as a server holds it: baked for its matches and packed for its clients.
struct OfferedLevel {
  LevelSummary summary;
  std::shared_ptr<const BakedLevel> baked;
  LevelCost cost;
  Bytes without_media;
  Bytes with_media;  // Empty if the level has none.

  [[nodiscard]] ByteView packed(bool media) const {
    return media && !with_media.empty() ? with_media : without_media;
  }
};

[[nodiscard]] std::shared_ptr<const OfferedLevel> offer_level(std::string_view name,
                                                              const LoadedLevel& loaded);

}  // namespace tutti
