#include "client/ui/line_editor.hpp"

#include <algorithm>

#include "shared/core/text.hpp"

namespace tutti {

LineEditor::LineEditor(std::size_t max_bytes, std::string_view text) : max_bytes_(max_bytes) {
  insert(text);
}

void LineEditor::insert(std::string_view text) {
  std::string line{text.substr(0, 2 * max_bytes_)};
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  line = printable(line, max_bytes_ - text_.size());
  text_.insert(caret_, line);
  caret_ += line.size();
}

void LineEditor::set(std::string_view text) { *this = LineEditor{max_bytes_, text}; }

void LineEditor::select_all() {
  is_all_selected_ = !text_.empty();
  caret_ = text_.size();
}

// Gives whether nothing is left to do for that action.
bool LineEditor::edit_selection(MenuAction action) {
  switch (action) {
    case MenuAction::text:
    case MenuAction::paste:
    case MenuAction::erase:
    case MenuAction::erase_ahead: set({}); return false;
    case MenuAction::left:
    case MenuAction::home: caret_ = 0; [[fallthrough]];
    case MenuAction::right:
    case MenuAction::end: is_all_selected_ = false; return true;
    default: return false;
  }
}

bool LineEditor::edit(const MenuEvent& event) {
  if (event.action == MenuAction::none) return false;
  if (is_all_selected_ && edit_selection(event.action)) return true;
  const std::string_view line = text_;
  const std::size_t behind = caret_ == 0 ? 0 : graphemes(line.substr(0, caret_)).back().size();
  const std::size_t ahead =
      caret_ == line.size() ? 0 : graphemes(line.substr(caret_)).front().size();
  switch (event.action) {
    case MenuAction::text: insert(event.text); return true;
    case MenuAction::paste: insert(trimmed(clipboard_text())); return true;
    case MenuAction::erase:
      caret_ -= behind;
      text_.erase(caret_, behind);
      return true;
    case MenuAction::erase_ahead: text_.erase(caret_, ahead); return true;
    case MenuAction::select_all: select_all(); return true;
    case MenuAction::erase_all: set({}); return true;
    case MenuAction::home: caret_ = 0; return true;
    case MenuAction::end: caret_ = text_.size(); return true;
    case MenuAction::left: caret_ -= behind; return behind > 0;
    case MenuAction::right: caret_ += ahead; return ahead > 0;
    default: return false;
  }
}

}  // namespace tutti
