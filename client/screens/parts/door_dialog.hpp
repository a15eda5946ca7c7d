#pragma once

#include "client/screens/screen.hpp"

namespace tutti {

// Asks the host of a game whether to let in the player who has waited longest.
class DoorDialog {
 public:
  // Call it before the screen beneath runs. While it gives true, the frame's event is the dialog's.
  [[nodiscard]] bool follow(Visit& visit, const Frame& frame);
  void run(Context& context, Visit& visit, const Frame& frame);

 private:
  std::optional<Knock> asked_about_;
  Instant opened_at_;
  Instant busy_at_;  // When the host last pressed something that was not meant for this dialog.
  UiState ui_;
};

}  // namespace tutti
