#pragma once

#include "client/audio/tap_test.hpp"
#include "client/screens/context.hpp"
#include "client/ui/ui.hpp"

namespace tutti {

// Sets the audio offset from taps that follow clicks. It shows no beat, so that the ear leads.
class TapDialog {
 public:
  TapDialog(Context& context, Instant now);
  TapDialog(const TapDialog&) = delete;
  TapDialog& operator=(const TapDialog&) = delete;
  ~TapDialog() { context_.audio.stop_music(); }

  // Gives whether it is closed.
  bool run(const Page& page, const MenuEvent& event, Instant now);

 private:
  void conclude();

  Context& context_;
  TapTest test_;
  Instant first_click_;
  UiState ui_;
};

}  // namespace tutti
