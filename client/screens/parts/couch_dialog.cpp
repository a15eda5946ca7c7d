#include "client/screens/parts/couch_dialog.hpp"

#include "client/render/avatar_renderer.hpp"

namespace tutti {

std::string couch_label(const Couch& couch) {
  return couch.is_shared() ? fmt::format("Couch: {} players", couch.seats().size())
                           : "Add players here";
}

std::string CouchDialog::name_at(std::size_t seat) {
  if (seat == 0) return context_.visitor.name;
  const int person = draft_.seats()[seat].person;
  if (!names_.contains(person)) names_[person] = context_.people.name_of(person);
  return names_[person];
}

std::string CouchDialog::device_at(std::size_t seat) const {
  const CouchSeat& taken = draft_.seats()[seat];
  if (!taken.device) return taken.has_lost_pad ? "Its gamepad is unplugged" : "Press to join";
  if (taken.device->is_pad()) return "Gamepad";
  return taken.device->kind == Device::Kind::arrows ? "Arrows, Right Shift" : "Letter keys, mouse";
}

void CouchDialog::ask_for_name(std::size_t seat) {
  named_person_ = draft_.seats()[seat].person;
  naming_.emplace(fmt::format("Who is player {}?", seat + 1), name_at(seat));
}

void CouchDialog::obey(Press press) {
  const std::optional<std::size_t> seat = draft_.seat_with(press.device);
  if (!seat) {
    if (press.move != Move::dash) return;
    if (!draft_.join(press.device))
      context_.notice = fmt::format("The couch holds {} players", Couch::kMaxSeats);
    if (press.device.is_pad() && context_.settings.rumble)
      Gamepads::rumble(press.device.pad, 0.4F, std::chrono::milliseconds{120});
  } else if (press.move == Move::left || press.move == Move::right) {
    const int last = std::min(std::max<int>(context_.people.count() + 1, Couch::kMaxSeats - 1),
                              CouchPeople::kMaxPeople);
    draft_.choose_person(*seat, press.move == Move::left ? -1 : 1, last);
  } else if (press.move == Move::up) {
    ask_for_name(*seat);
  } else if (press.move == Move::down) {
    draft_.leave(*seat);
  }
}

bool CouchDialog::obey_devices(const MenuEvent& event) {
  const bool is_unplugging = event.pad && !event.button && direction_of(event.action) == Vec2{};
  if (is_unplugging) draft_.unplug(*event.pad);
  // Only the directional buttons count, since a stick is so easily nudged.
  if (event.pad && !event.button) return true;
  const std::vector<Press> presses = context_.controls.presses_in(event);
  const bool joins = !presses.empty() && presses.front().move == Move::dash &&
                     !draft_.seat_with(presses.front().device);
  const bool closes = event.action == MenuAction::confirm || event.action == MenuAction::back;
  if (presses.empty() || (closes && !joins)) return false;
  for (const Press press : presses) obey(press);
  return true;
}

void CouchDialog::run_seat(Ui& ui, std::size_t seat, const Rect& box) {
  Page& page = ui.page();
  const Label quiet{16, kQuietInk, HorizontalAlign::center};
  if (seat >= draft_.seats().size()) {
    page.fill(box, faded(kWhite, 0.03F), 14);
    return page.write("Press to join", box, quiet);
  }
  const Color color =
      color_of(seat == 0 ? own_slot_ : Slot{static_cast<std::uint16_t>(slots_before_ + seat - 1)});
  const bool is_in = draft_.seats()[seat].device.has_value();
  page.fill(box, faded(color, is_in ? 0.16F : 0.05F), 14);
  page.fill(Rect::around(box.corner + Vec2{box.size.x / 2, 42}, {40, 40}),
            faded(color, is_in ? 1 : 0.3F), 9);
  const Rect name_box{box.corner + Vec2{12, 72}, {box.size.x - 24, 36}};
  page.write(name_at(seat), name_box, {24, kInk, HorizontalAlign::center, true});
  page.write(device_at(seat), {box.corner + Vec2{8, 110}, {box.size.x - 16, 26}}, quiet);
  if (seat > 0) {
    const Rect cross = Rect::around(box.corner + Vec2{box.size.x - 24, 24}, {36, 36});
    page.write("×", cross, {24, kQuietInk, HorizontalAlign::center});
    if (ui.take_click(cross)) return draft_.leave(seat);
  }
  if (ui.take_click(box)) ask_for_name(seat);
}

bool CouchDialog::run(const Page& page, const MenuEvent& event) {
  const bool is_naming = naming_.has_value();
  bool is_done = false;
  {
    Ui ui{page, is_naming || obey_devices(event) ? MenuEvent{} : event, ui_};
    ui.page().dialog({{130, 60}, {1020, 600}}, "Who plays on this screen?");
    const Controls& controls = context_.controls;
    ui.page().write(fmt::format("To join, press {} on a gamepad, {} for the letter keys, or Right "
                                "Shift for the arrows.",
                                controls.label_of(Move::dash, {Device::Kind::pad}),
                                controls.label_of(Move::dash, {})),
                    {{160, 126}, {960, 30}}, {20});
    for (std::size_t seat = 0; seat < Couch::kMaxSeats; ++seat) {
      const std::size_t row = seat / 4;
      const Vec2 cell{static_cast<float>(seat % 4), static_cast<float>(row)};
      run_seat(ui, seat, {Vec2{160, 176} + cell * Vec2{244, 166}, {228, 150}});
    }
    ui.page().write(
        "Once you are in:  up names you  ·  left and right find your name from before  ·  down "
        "leaves",
        {{160, 510}, {960, 34}}, {18, kQuietInk, HorizontalAlign::center});
    const std::string finish =
        fmt::format("Done  (Enter or {})", button_name(PadButton::start, controls.pad_style()));
    is_done = ui.button(finish, {{440, 570}, {400, 58}}, Emphasis::primary) || ui.take_back();
  }
  const auto joined = std::ranges::count_if(
      draft_.seats(), [](const CouchSeat& seat) { return seat.device.has_value(); });
  context_.showing = naming_ ? "couch name" : fmt::format("couch joined={}", joined);
  if (const std::optional<std::string> name =
          is_naming ? naming_->run(page, event) : std::nullopt) {
    naming_.reset();
    names_.clear();
    if (named_person_ == 0 && *name != context_.visitor.name) context_.rename(*name);
    if (named_person_ > 0) context_.notice_failure(context_.people.rename(named_person_, *name));
  }
  if (is_done) apply();
  return is_done;
}

void CouchDialog::apply() {
  std::vector<CouchGuest>& guests = context_.visitor.guests;
  guests.clear();
  for (std::size_t seat = 1; seat < draft_.seats().size();) {
    if (const Result<KeyPair> key = context_.people.key_of(draft_.seats()[seat].person)) {
      guests.push_back({*key, name_at(seat++)});
    } else {
      context_.notice = fmt::format("{} cannot play: {}", name_at(seat), key.error().message);
      draft_.leave(seat);
    }
  }
  context_.couch = draft_;
}

}  // namespace tutti
