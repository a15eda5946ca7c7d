#pragma once

#include <bitset>

#include "shared/level/post.hpp"

namespace tutti {

// How a player wants levels drawn. None of it changes what hurts.
struct RenderOptions {
  std::bitset<kPostEffects> effects_off;  // By PostEffect.
  // Less shake, glitch and glare, and the picture may brighten only slowly.
  bool calm = false;
  bool show_hitboxes = false;   // Outlines where each avatar can be hit.
  bool show_colliders = false;  // Outlines everything that hurts.

  friend bool operator==(const RenderOptions&, const RenderOptions&) = default;
  [[nodiscard]] bool allows(PostEffect effect) const {
    return !effects_off.test(static_cast<std::size_t>(effect));
  }
  void allow(PostEffect effect, bool on) { effects_off.set(static_cast<std::size_t>(effect), !on); }
  // The share that is kept of whatever shakes, flickers or glares.
  [[nodiscard]] float agitation() const { return calm ? 0.2F : 1; }
};

}  // namespace tutti
