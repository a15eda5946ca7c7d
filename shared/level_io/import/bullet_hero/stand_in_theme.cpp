#include "shared/level_io/import/bullet_hero/stand_in_theme.hpp"

#include "shared/level/limits.hpp"

namespace tutti::bullet_hero {

std::vector<Color> stand_in_theme(const Track<ColorValue>& background) {
  constexpr std::size_t kUsualBackgroundSlot = 2;
  constexpr std::size_t kFirstBackdropSlot = 32;
  constexpr std::size_t kLastBackdropSlot = 40;
  constexpr Color kDark = rgb(0x14141f);
  constexpr std::array kVivid{rgb(0xff4080), rgb(0x33b5e5), rgb(0xf2b01e), rgb(0x9b6bff),
                              rgb(0x2ec98f), rgb(0xff7a33), rgb(0x5c85ff), rgb(0xe055d8)};
  std::vector<Color> slots(kThemeSlots);
  for (std::size_t slot = 0; slot < kThemeSlots; ++slot) {
    const Color vivid = kVivid.at(slot % kVivid.size());
    const bool is_backdrop = slot >= kFirstBackdropSlot && slot <= kLastBackdropSlot;
    slots[slot] = is_backdrop ? mix(kDark, vivid, 0.35F) : vivid;
  }
  slots[kUsualBackgroundSlot] = kDark;
  for (const Key<ColorValue>& key : background) {
    const auto* const themed = std::get_if<ThemeColor>(&key.value);
    if (themed != nullptr && themed->slot < kThemeSlots) slots[themed->slot] = kDark;
  }
  return slots;
}

}  // namespace tutti::bullet_hero
