#pragma once

#include "client/input/menu_input.hpp"

namespace tutti {

// One line of printable text with a caret, which moves over characters as a reader counts them.
class LineEditor {
 public:
  explicit LineEditor(std::size_t max_bytes, std::string_view text = {});

  // Gives whether the event was its to take. Left and right are not, at the line's ends.
  bool edit(const MenuEvent& event);
  // As much as fits. Line breaks become spaces.
  void insert(std::string_view text);
  void set(std::string_view text);
  // What is typed next replaces the whole line.
  void select_all();
  [[nodiscard]] bool is_all_selected() const { return is_all_selected_; }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::size_t caret() const { return caret_; }  // In bytes.

 private:
  bool edit_selection(MenuAction action);

  std::size_t max_bytes_;
  std::string text_;
  std::size_t caret_ = 0;
  bool is_all_selected_ = false;
};

}  // namespace tutti
