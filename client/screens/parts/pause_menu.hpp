#pragma once

#include "client/screens/context.hpp"
#include "client/screens/parts/chat_box.hpp"
#include "client/screens/parts/report_dialog.hpp"

namespace tutti {

// The menu over a match. It stops a match that the window plays alone, for as long as it exists.
class PauseMenu {
 public:
  // `cause` is the event that opens it.
  PauseMenu(Context& context, Visit& visit, const MenuEvent& cause);
  PauseMenu(const PauseMenu&) = delete;
  PauseMenu& operator=(const PauseMenu&) = delete;
  ~PauseMenu() { visit_.set_paused(false); }

  // Gives whether it is closed.
  bool run(const Page& page, const MenuEvent& event);
  // While a match goes on, the rest of a couch plays on.
  [[nodiscard]] bool holds(Device device) const;

 private:
  [[nodiscard]] bool is_for_the_menu(const MenuEvent& event) const;
  bool run_buttons(Ui& ui, Stack buttons);

  Context& context_;
  Visit& visit_;
  std::optional<Device> pad_;  // That which opened it, unless the keyboard or the mouse did.
  Instant guarded_until_;
  UiState ui_;
  std::optional<ReportDialog> report_;
};

}  // namespace tutti
