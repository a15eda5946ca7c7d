#pragma once

#include <string>

#include <imgui.h>

namespace tutti::studio {

// ImGui's text field, for text in any script. With `lines` above 1 it takes line breaks.
bool text_input(const char* id, std::string& text, ImGuiInputTextFlags flags = 0,
                const char* hint = "", int lines = 1);

}  // namespace tutti::studio
