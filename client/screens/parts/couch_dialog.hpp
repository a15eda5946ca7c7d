#pragma once

#include "client/screens/context.hpp"
#include "client/screens/parts/name_dialog.hpp"

namespace tutti {

// "Couch: 3 players", for the button that opens the dialog.
[[nodiscard]] std::string couch_label(const Couch& couch);

// Where people join the couch, each with a press on their own device. Nothing changes until it is
// closed.
class CouchDialog {
 public:
  // `slots_before` says how many in the room come before the guests, since that settles their
  // colours. `own_slot` is the first seat's.
  explicit CouchDialog(Context& context, Slot own_slot = {}, int slots_before = 1)
      : context_(context),
        draft_(context.couch),
        own_slot_(own_slot),
        slots_before_(slots_before) {}

  // Gives whether it is closed.
  bool run(const Page& page, const MenuEvent& event);

 private:
  // Gives whether the event was a seat's own.
  bool obey_devices(const MenuEvent& event);
  void obey(Press press);
  void run_seat(Ui& ui, std::size_t seat, const Rect& box);
  void ask_for_name(std::size_t seat);
  [[nodiscard]] std::string name_at(std::size_t seat);
  [[nodiscard]] std::string device_at(std::size_t seat) const;
  void apply();

  Context& context_;
  Couch draft_;
  Slot own_slot_;
  int slots_before_;
  std::map<int, std::string> names_;  // By person, as they were read.
  std::optional<NameDialog> naming_;
  int named_person_ = 0;
  UiState ui_;
};

}  // namespace tutti
