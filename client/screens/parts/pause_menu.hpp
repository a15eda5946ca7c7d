#pragma once

#include "client/screens/context.hpp"
#include "client/screens/parts/chat_box.hpp"

namespace tutti {

// The menu over a match. It stops a match that the window plays alone, for as long as it exists.
class PauseMenu {
 public:
  PauseMenu(Context& context, Visit& visit) : context_(context), visit_(visit) {
    visit.set_paused(visit.is_alone());
  }
  PauseMenu(const PauseMenu&) = delete;
  PauseMenu& operator=(const PauseMenu&) = delete;
  ~PauseMenu() { visit_.set_paused(false); }

  // Gives whether it is closed.
  bool run(const Page& page, const MenuEvent& event, ChatBox& chat);

 private:
  bool run_buttons(Ui& ui, Stack buttons);

  Context& context_;
  Visit& visit_;
  UiState ui_;
};

}  // namespace tutti
