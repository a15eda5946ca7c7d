#include "client/studio/gui/look.hpp"

#include <fontconfig/fontconfig.h>

#include "shared/core/c_library.hpp"

namespace tutti::studio {
namespace {

constexpr float kFontPixels = 18;

void add_system_font(const char* description, float pixels) {
  // Latin, Greek, Cyrillic and punctuation.
  static constexpr std::array<ImWchar, 9> kLetters{0x20,   0x24f,  0x370,  0x52f, 0x1e00,
                                                   0x1eff, 0x2010, 0x203a, 0};
  const Owned<FcPattern, FcPatternDestroy> wanted{
      FcNameParse(reinterpret_cast<const FcChar8*>(description))};
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  const Owned<FcPattern, FcPatternDestroy> font{FcFontMatch(nullptr, wanted.get(), &result)};
  FcChar8* found = nullptr;
  const bool has_file = font && FcPatternGetString(font.get(), FC_FILE, 0, &found) == FcResultMatch;
  const std::string file = has_file ? reinterpret_cast<const char*>(found) : "";
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  if (file.ends_with(".ttf")) {
    atlas.AddFontFromFileTTF(file.c_str(), pixels, nullptr, kLetters.data());
  } else {
    atlas.AddFontDefault();
  }
}

void set_colors(ImGuiStyle& style) {
  const auto set = [&](Color color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = im(color);
  };
  set(kInk, {ImGuiCol_Text});
  set(kQuietInk, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(kNight, {ImGuiCol_MenuBarBg});
  set(kDialog, {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  set(rgb(0x1d1d38), {ImGuiCol_PopupBg});
  set(Color{0, 0, 0, 0}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  set(kRim, {ImGuiCol_Separator, ImGuiCol_Button, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive,
             ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_Header});
  set(kField, {ImGuiCol_FrameBg});
  set(rgb(0x3c3c70), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                      ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
  set(rgb(0x4a4a88), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
                      ImGuiCol_ScrollbarGrabHovered});
  set(kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(faded(kAccent, 0.35F), {ImGuiCol_TextSelectedBg});
  set(faded(kNight, 0.7F), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void set_look(float scale) {
  ImGui::GetIO().Fonts->Clear();
  add_system_font("Noto Sans,sans-serif", std::round(kFontPixels * scale));
  add_system_font("Noto Sans,sans-serif:bold", std::round(kFontPixels * scale));

  ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle{};
  set_colors(style);
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {4, 4};
  style.ScrollbarSize = 11;
  style.WindowRounding = style.PopupRounding = style.ChildRounding = 7;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 5;
  style.ScaleAllSizes(scale);
  ImGui::SetColorEditOptions(ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar |
                             ImGuiColorEditFlags_AlphaPreviewHalf);
}

ImFont* bold_font() { return ImGui::GetIO().Fonts->Fonts[1]; }

}  // namespace tutti::studio
