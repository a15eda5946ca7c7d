#pragma once

#include <unordered_map>

#include "shared/timeline/draw_order.hpp"
#include "shared/viewer/reel.hpp"

namespace tutti {

// What the web page's replay viewer computes: a verdict, and what to draw at any tick. wasm/ builds
// it, with the modules that it stands on, for the browser; server/http/page/viewer draws.

inline constexpr std::size_t kMaxViewedLevelBytes = std::size_t{256} << 20;  // Unpacked.

// One thing to draw. The page reads these as plain floats.
struct Stroke {
  float figure = 0;  // A mesh's number, or -1 less the number of one of the picture's texts.
  Affine box;
  float gradient_kind = 0;
  float gradient_angle = 0;
  float gradient_length = 1;
  CornerColors colors;
};
static_assert(sizeof(Stroke) == 26 * sizeof(float));

struct ViewerPicture {
  // What is seen, from the back, and then the colliders of what hurts.
  std::vector<Stroke> strokes;
  // The camera, avatars and texts, and the meshes that no earlier picture had.
  std::string json;
};

class Viewer {
 public:
  // `packed_level` is for a replay that is no bundle, and may be empty.
  Viewer(ByteView file, ByteView packed_level, std::span<const PublicKey> trusted);
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;

  // As `tuttictl inspect --json` prints it.
  [[nodiscard]] const std::string& report() const { return report_; }
  [[nodiscard]] bool can_show() const { return reel_.has_value(); }

  // After that many ticks. What hangs on the player hangs on the one in `followed`.
  [[nodiscard]] ViewerPicture picture(Tick tick, Slot followed);

 private:
  float number_of(const Mesh& mesh);

  std::string report_;
  Replay replay_;
  std::optional<Reel> reel_;
  std::optional<DrawOrder> order_;
  std::unordered_map<const Mesh*, std::size_t> mesh_numbers_;
  std::vector<const Mesh*> new_meshes_;
};

}  // namespace tutti
