#include "client/ui/transition.hpp"

namespace tutti {

void draw_crossfade(const TransitionFrame& frame) {
  lay_picture(frame.target, frame.before);
  lay_picture(frame.target, frame.after, frame.time);
}

}  // namespace tutti
