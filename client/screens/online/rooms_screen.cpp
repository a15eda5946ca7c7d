#include <fmt/format.h>

#include "client/screens/parts/boards.hpp"
#include "client/screens/parts/match_options.hpp"
#include "client/screens/screen.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr Duration kRoomListRefresh = std::chrono::seconds{2};
constexpr Rect kRoomsBox{{48, 150}, {760, 480}};
constexpr Rect kRoomNameBox{{848, 150}, {384, 48}};
constexpr Rect kRoomPasswordBox{{848, 246}, {384, 48}};

ListRow row_of_room(const RoomSummary& room) {
  const std::string subject =
      room.locked ? "locked" : (room.standing ? "public  ·  " : "") + room.level_title;
  return {.title = room.name,
          .note = fmt::format("{}  ·  {}  ·  {}/{}  ·  {}", subject, mode_title(room.mode),
                              room.members, room.capacity, room.playing ? "playing" : "waiting"),
          .marker = room.locked    ? kAlarm
                    : room.playing ? kCaution
                                   : kGood};
}

class RoomsScreen final : public Screen {
 public:
  RoomsScreen(Context& context, Visit& visit) : context_(context), visit_(visit) {}

  void run(const Frame& frame) override {
    ClientSession& session = visit_.session();
    if (frame.now - asked_at_ >= kRoomListRefresh) {
      asked_at_ = frame.now;
      session.request(Request::list_rooms);
    }
    follow_list(session.room_list());
    Ui ui{Page::over_backdrop(frame.canvas, frame.now), frame.event, ui_};
    ui.caption("Rooms", kRoomsBox);
    const ListContent content{
        rooms_.size(), [this](std::size_t i) { return row_of_room(rooms_[i]); },
        session.room_list() ? "Nobody is here yet. Open the first room!" : "Asking the server…"};
    if (ui.list(list_, content, kRoomsBox)) pick(rooms_[list_.selected]);
    run_form(ui);
    if (const std::vector<LevelSummary>& levels = session.server()->levels; !levels.empty()) {
      run_boards_button(ui, context_, session, {{848, 568}, {384, 56}}, levels.front());
    }
    ui.page().write(session.server()->message_of_the_day, {{48, 640}, {1184, 56}},
                    {.size = 18, .color = kQuietInk, .wrap = true});
    if (ui.heading(session.server()->server_name, visit_.invite().server.text()))
      context_.destination = visit_.origin();
  }

 private:
  // The server sorts its rooms by size, and the selection must stay on its room as they move.
  void follow_list(const std::optional<RoomList>& latest) {
    if (!latest || latest->rooms == rooms_) return;
    const std::string selected = list_.selected < rooms_.size() ? rooms_[list_.selected].name : "";
    if (rooms_.empty() && name_.text().empty()) ui_.focus.set(kRoomsBox);
    rooms_ = latest->rooms;
    const auto found = std::ranges::find(rooms_, selected, &RoomSummary::name);
    if (found != rooms_.end()) list_.selected = found - rooms_.begin();
  }

  void pick(const RoomSummary& room) {
    name_.set(room.name);
    if (!room.locked || !password_.text().empty()) return enter(Create::never);
    context_.notice = "That room needs its password";
    ui_.focus.set(kRoomPasswordBox);
  }

  void enter(Create create) {
    visit_.join({.room = name_.text(),
                 .password = password_.text(),
                 .spectate = spectates_,
                 .create = create,
                 .settings = {.options = {.mode = Mode::rescue}}});
  }

  void run_form(Ui& ui) {
    const bool exists =
        std::ranges::count(rooms_, room_name_from(name_.text()), &RoomSummary::name) > 0;
    ui.caption("Room", kRoomNameBox);
    bool is_sent = ui.text_field(name_, room_name_from(""), kRoomNameBox);
    ui.caption(exists ? "Its password" : "A password makes it private and unranked",
               kRoomPasswordBox);
    is_sent = ui.text_field(password_, "None", kRoomPasswordBox, Echo::dots) || is_sent;
    ui.toggle("Only watch", spectates_, {{848, 314}, {384, 48}});
    if (ui.button(exists ? "Join this room" : "Open this room", {{848, 386}, {384, 56}},
                  Emphasis::primary) ||
        is_sent) {
      enter(exists ? Create::never : Create::always);
    }
  }

  Context& context_;
  Visit& visit_;
  UiState ui_;
  std::vector<RoomSummary> rooms_;
  ListState list_;
  LineEditor name_{kMaxLabelBytes};
  LineEditor password_{kMaxLabelBytes};
  bool spectates_ = false;
  Instant asked_at_;
};

}  // namespace

std::unique_ptr<Screen> make_rooms_screen(Context& context, Visit& visit) {
  return std::make_unique<RoomsScreen>(context, visit);
}

}  // namespace tutti
