#include "client/studio/panels/file_browser.hpp"

#include "client/studio/gui/imgui_versions.hpp"
#include "client/studio/gui/text_input.hpp"
#include "client/studio/gui/widgets.hpp"
#include "shared/core/text.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti::studio {

FileBrowser::FileBrowser(const fs::path& folder, std::vector<std::string_view> endings)
    : endings_(std::move(endings)) {
  list(folder);
}

bool FileBrowser::can_be_chosen(const fs::path& path, bool is_folder) const {
  if (!is_folder) return std::ranges::count(endings_, in_lower_case(path.extension().string())) > 0;
  if (std::ranges::count(endings_, ".json") == 0) return false;
  return is_present(path / "level.json") || is_present(path / "level.vgd") ||
         is_present(path / "level.lsb");
}

void FileBrowser::list(const fs::path& folder) {
  std::error_code ignored;
  const fs::path whole = real_path(folder);
  typed_ = (whole / "").string();
  entries_ = {{whole.parent_path(), ".. (up)"}};
  for (const auto& [path, is_folder] : list_folder(whole)) {
    const bool is_choice = can_be_chosen(path, is_folder);
    if (is_folder || is_choice)
      entries_.push_back(
          {path, printable(path.filename().string()) + (is_choice ? "" : "/"), is_choice});
  }
  std::ranges::stable_partition(entries_, [](const Entry& entry) { return !entry.is_choice; });
}

bool FileBrowser::enter_choice() {
  std::error_code ignored;
  if (!fs::is_directory(typed_, ignored) || can_be_chosen(typed_, true)) return false;
  list(fs::path{typed_});
  return true;
}

bool FileBrowser::run() {
  ImGui::SetNextItemWidth(-1);
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  const bool is_confirmed = text_input(
      "##path", typed_, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  std::optional<Entry> clicked;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, im(kWell));
  begin_padded_child("entries", {0, em(15)});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(entries_.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Entry& entry = entries_[row];
      const IdScope scope{static_cast<std::size_t>(row)};
      const Rect box{room_left().corner, {room_left().size.x, em()}};
      if (ImGui::Selectable(
              "##entry", entry.path == typed_,
              ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups))
        clicked = entry;
      draw_words(entry.label, box, entry.is_choice ? kAccent : kInk);
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (!clicked) return is_confirmed;
  const bool is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  typed_ = clicked->path.string();
  return is_double;
}

}  // namespace tutti::studio
