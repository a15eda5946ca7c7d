#pragma once

#include <imgui.h>

#include "client/render/canvas.hpp"

namespace tutti::studio {

// ImGui has only the letters of one font, neither joins nor reorders them, and holds no character
// beyond U+FFFF. So text in other scripts is drawn by the game's canvas, over the window that it
// is in.
class AnyScript {
 public:
  // While the frame is built. Only one may exist at a time, as for ImGui's context.
  [[nodiscard]] static AnyScript& present() {
    return *static_cast<AnyScript*>(ImGui::GetIO().UserData);
  }

  void begin_frame(Canvas& canvas);
  [[nodiscard]] float width_of(std::string_view line) const;
  // From the box's left, into the present window. Only what lies within `clip` shows.
  void queue(std::string_view words, const Rect& box, const Rect& clip, Color color, bool wraps);
  [[nodiscard]] bool has_words_over(const ImDrawList* list) const { return queued_.contains(list); }
  void draw_words_over(const ImDrawList* list);

  // ImGui's text fields are given a private-use character for each that they cannot hold.
  [[nodiscard]] char32_t stand_in_for(char32_t character);
  [[nodiscard]] std::string with_stand_ins(std::string_view text);
  [[nodiscard]] std::string without_stand_ins(std::string_view text) const;

 private:
  struct Queued {
    std::string words;
    Rect box;
    Rect clip;
    TextStyle style;
  };

  Canvas* canvas_ = nullptr;
  std::map<const ImDrawList*, std::vector<Queued>> queued_;
  std::u32string replaced_;  // In the order of their stand-ins.
};

// Whether ImGui cannot show it.
[[nodiscard]] bool needs_canvas(std::string_view words);
// Of one line, in pixels, whichever of the two draws it.
[[nodiscard]] float width_of(std::string_view line);

}  // namespace tutti::studio
