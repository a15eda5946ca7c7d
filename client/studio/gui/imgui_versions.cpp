#include "client/studio/gui/imgui_versions.hpp"

#include <array>
#include <utility>

#include <imgui.h>

namespace tutti::studio {
namespace {

using SfmlKey = sf::Keyboard::Key;

// Those that text fields need, and that every version names.
constexpr auto kEditingKeys =
    std::to_array<std::pair<SfmlKey, ImGuiKey>>({{SfmlKey::Tab, ImGuiKey_Tab},
                                                 {SfmlKey::Left, ImGuiKey_LeftArrow},
                                                 {SfmlKey::Right, ImGuiKey_RightArrow},
                                                 {SfmlKey::Up, ImGuiKey_UpArrow},
                                                 {SfmlKey::Down, ImGuiKey_DownArrow},
                                                 {SfmlKey::PageUp, ImGuiKey_PageUp},
                                                 {SfmlKey::PageDown, ImGuiKey_PageDown},
                                                 {SfmlKey::Home, ImGuiKey_Home},
                                                 {SfmlKey::End, ImGuiKey_End},
                                                 {SfmlKey::Insert, ImGuiKey_Insert},
                                                 {SfmlKey::Delete, ImGuiKey_Delete},
                                                 {SfmlKey::Backspace, ImGuiKey_Backspace},
                                                 {SfmlKey::Space, ImGuiKey_Space},
                                                 {SfmlKey::Enter, ImGuiKey_Enter},
                                                 {SfmlKey::Escape, ImGuiKey_Escape},
                                                 {SfmlKey::A, ImGuiKey_A},
                                                 {SfmlKey::C, ImGuiKey_C},
                                                 {SfmlKey::V, ImGuiKey_V},
                                                 {SfmlKey::X, ImGuiKey_X},
                                                 {SfmlKey::Y, ImGuiKey_Y},
                                                 {SfmlKey::Z, ImGuiKey_Z}});

}  // namespace

#if IMGUI_VERSION_NUM < 18700

void set_up_keys() {
  for (const auto& [key, name] : kEditingKeys) ImGui::GetIO().KeyMap[name] = key;
}

void set_key(SfmlKey key, bool is_down) { ImGui::GetIO().KeysDown[key] = is_down; }

void set_modifiers(bool ctrl, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
  io.KeyAlt = alt;
}

bool is_key_pressed(SfmlKey key, bool repeats) { return ImGui::IsKeyPressed(key, repeats); }

#else

static ImGuiKey imgui_key_of(SfmlKey key) {
  if (key >= SfmlKey::A && key <= SfmlKey::Z)
    return static_cast<ImGuiKey>(ImGuiKey_A + (key - SfmlKey::A));
  if (key >= SfmlKey::F1 && key <= SfmlKey::F12)
    return static_cast<ImGuiKey>(ImGuiKey_F1 + (key - SfmlKey::F1));
  for (const auto& [known, name] : kEditingKeys) {
    if (known == key) return name;
  }
  return ImGuiKey_None;
}

// The Gui already spreads quick presses over several frames.
void set_up_keys() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }

void set_key(SfmlKey key, bool is_down) { ImGui::GetIO().AddKeyEvent(imgui_key_of(key), is_down); }

void set_modifiers(bool ctrl, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
}

bool is_key_pressed(SfmlKey key, bool repeats) {
  return imgui_key_of(key) != ImGuiKey_None && ImGui::IsKeyPressed(imgui_key_of(key), repeats);
}

#endif

ImDrawData part_of(const ImDrawData& all, int first, int count) {
  ImDrawData part = all;
  part.CmdListsCount = count;
#if IMGUI_VERSION_NUM < 18980
  part.CmdLists += first;
#else
  part.CmdLists.resize(count);
  for (int i = 0; i < count; ++i) part.CmdLists[i] = all.CmdLists[first + i];
#endif
  return part;
}

void begin_padded_child(const char* name, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM < 19000
  ImGui::BeginChild(name, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#endif
}

}  // namespace tutti::studio
