#pragma once

#include "client/render/canvas.hpp"
#include "client/render/post/lens.hpp"
#include "client/render/viewport.hpp"

namespace tutti {

// Applies a scene's post effects to what the canvas holds. It touches nothing while none shows,
// and otherwise takes one pass over the frame, with a few far smaller ones for bloom.
class PostProcessor {
 public:
  explicit PostProcessor(int fps);
  ~PostProcessor();

  // Motion blur and the calm mode compare each picture with the one before it.
  void apply(Canvas& canvas, const Scene& scene, const Viewport& viewport,
             const RenderOptions& options);
  [[nodiscard]] const Lens& lens() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
