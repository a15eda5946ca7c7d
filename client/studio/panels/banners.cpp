#include "client/studio/gui/any_script.hpp"
#include "client/studio/gui/imgui_versions.hpp"
#include "client/studio/panels/panels.hpp"
#include "shared/core/text.hpp"

namespace tutti::studio {
namespace {

// Gives the label of the button that was pressed, if any. `top` moves on below the banner.
std::string_view run_banner(const Rect& picture, float& top, const std::string& words, Color color,
                            std::initializer_list<const char*> buttons) {
  float buttons_width = 0;
  for (const char* label : buttons) buttons_width += width_of(label) + em(1.2F);
  const Vec2 size{min_of(width_of(words) + buttons_width + em(1.3F), picture.size.x), em(2.2F)};
  ImGui::SetCursorScreenPos({std::round(picture.center().x - size.x / 2), top});
  top += size.y + em(0.2F);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, im(faded(kDialog, 0.94F)));
  begin_padded_child(*buttons.begin(), im(size), ImGuiWindowFlags_NoScrollbar);
  ImGui::PopStyleColor();
  const Rect line{room_left().corner,
                  {room_left().size.x - buttons_width, ImGui::GetFrameHeight()}};
  draw_words(words, line, color);
  ImGui::Dummy(im(line.size));
  std::string_view pressed;
  for (const char* label : buttons) {
    ImGui::SameLine();
    if (ImGui::Button(label)) pressed = label;
  }
  ImGui::EndChild();
  return pressed;
}

}  // namespace

void run_banners(Workbench& bench, const Rect& picture) {
  Editor& editor = bench.editor;
  float top = picture.corner.y + em(0.2F);
  if (editor.offers_move_onto_grid()) {
    const std::string_view answer = run_banner(picture, top, "The grid has changed.", kCaution,
                                               {"Move everything onto it", "Leave it all"});
    if (!answer.empty()) editor.answer_grid_offer(answer == "Move everything onto it");
  }
  if (editor.home().empty()) return;
  const std::string words =
      "Editing the prefab " + printable(editor.home(), 60) + ". Every copy changes.";
  if (!run_banner(picture, top, words, kViolet, {"Done"}).empty())
    editor.select(editor.placement_of(editor.selection.focus).value_or(Subject::level));
}

}  // namespace tutti::studio
