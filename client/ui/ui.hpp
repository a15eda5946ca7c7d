#pragma once

#include <functional>

#include "client/ui/input/focus.hpp"
#include "client/ui/input/pad_keyboard.hpp"
#include "client/ui/line_editor.hpp"

// The menus' widgets, for keys, mouse and gamepad alike. A screen makes a Ui over a Page in each
// frame and calls its widgets, which draw themselves and say whether they were used. The Compositor
// blends one screen into the next.
namespace tutti {

// What a set of widgets remembers between frames.
struct UiState {
  Focus focus;
  std::optional<PadKeyboard> keyboard;
};

struct ListState {
  std::size_t selected = 0;
  std::size_t first = 0;             // The row at the top.
  std::optional<std::size_t> shown;  // The selection that was last brought into view.
};

struct ListRow {
  std::string title;
  std::string note;  // On the right.
  Color note_color = kQuietInk;
  std::optional<Color> marker;
  std::string subtitle;  // Small, under the title.
};

enum class ListClick : std::uint8_t {
  picks,
  picks_if_selected,  // For a list whose selected row is shown beside it.
  selects,
};

struct ListContent {
  std::size_t count = 0;
  std::function<ListRow(std::size_t)> row;
  std::string_view when_empty;
  ListClick click = ListClick::picks;
};

struct Steps {
  int min = 0;
  int max = 0;
  int step = 1;
  bool wraps = false;
};

enum class Emphasis : std::uint8_t { plain, primary, danger };
enum class Echo : std::uint8_t { text, dots };

// One frame of widgets. Each call draws one, and gives what the player did to it in this frame.
class Ui {
 public:
  Ui(const Page& page, MenuEvent event, UiState& state);
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;
  ~Ui();

  [[nodiscard]] Page& page() { return page_; }

  // The page's title, and a way back at its left. Call it last, so that it is not focused first.
  bool heading(std::string_view title, std::string_view subtitle = {});
  // A small title over the box.
  void caption(std::string_view text, const Rect& box);
  bool button(std::string_view label, const Rect& box, Emphasis emphasis = Emphasis::plain);
  // A button that is one of several, of which one is chosen.
  bool option(std::string_view label, bool is_chosen, const Rect& box);
  // These two give whether the value changed. `shown` is the value in words.
  bool chooser(std::string_view label, std::string_view shown, int& value, Steps steps,
               const Rect& box);
  bool toggle(std::string_view label, bool& value, const Rect& box);
  // Gives whether Enter was pressed in it.
  bool text_field(LineEditor& line, std::string_view placeholder, const Rect& box,
                  Echo echo = Echo::text);
  // Gives whether the selected row was picked.
  bool list(ListState& list, const ListContent& content, const Rect& box);

  // Whether that is this frame's event, and no widget has had it. Nothing else gets it afterwards.
  bool take(MenuAction action);
  bool take_back() { return take(MenuAction::back) || take(MenuAction::cancel); }
  // How far across the box it was clicked, from 0 to 1.
  std::optional<float> take_click(const Rect& box);

 private:
  [[nodiscard]] bool is_pointed_at(const Rect& box) const;
  // Gives whether the widget has the focus, which a click on it gives it.
  bool enlist(const Rect& box);
  bool take_press() { return take(MenuAction::confirm) || take(MenuAction::select); }
  void draw_plate(const Rect& box, bool has_focus);
  void draw_line(const LineEditor& line, const Rect& box, Echo echo, bool has_focus);
  void draw_row(const ListRow& row, const Rect& box, bool is_selected, bool has_focus);
  void steer_list(ListState& list, std::size_t count, const Rect& box, bool has_focus);

  Page page_;
  MenuEvent event_;
  Vec2 pointer_;
  UiState& state_;
  PadStyle pad_style_;
  Rect focused_field_;
};

}  // namespace tutti
