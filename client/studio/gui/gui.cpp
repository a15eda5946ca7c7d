#include "client/studio/gui/gui.hpp"

#include <SFML/Window/Context.hpp>
#include <imgui_impl_opengl3.h>

#include "client/input/menu_input.hpp"
#include "client/studio/gui/imgui_versions.hpp"
#include "client/studio/gui/look.hpp"

namespace tutti::studio {
namespace {

using Keyboard = sf::Keyboard;

void connect_clipboard(ImGuiIO& io) {
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) {
    set_clipboard_text(AnyScript::present().without_stand_ins(text));
  };
  io.GetClipboardTextFn = [](void* /*user*/) {
    static std::string held;
    return (held = AnyScript::present().with_stand_ins(clipboard_text())).c_str();
  };
}

// Gives whether a key or a button went down or up.
bool feed_event(ImGuiIO& io, const sf::Event& event, Gui::KeysDown& keys) {
  const auto point_at = [&](int x, int y) {
    io.MousePos = {static_cast<float>(x), static_cast<float>(y)};
  };
  switch (event.type) {
    case sf::Event::MouseMoved: point_at(event.mouseMove.x, event.mouseMove.y); return false;
    case sf::Event::MouseWheelScrolled:
      (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel ? io.MouseWheel : io.MouseWheelH) +=
          event.mouseWheelScroll.delta;
      return false;
    case sf::Event::TextEntered:
      if (event.text.unicode >= ' ' && event.text.unicode != 0x7f)
        io.AddInputCharacter(AnyScript::present().stand_in_for(event.text.unicode));
      return false;
    case sf::Event::MouseButtonPressed:
    case sf::Event::MouseButtonReleased:
      point_at(event.mouseButton.x, event.mouseButton.y);
      io.MouseDown[event.mouseButton.button] = event.type == sf::Event::MouseButtonPressed;
      return true;
    case sf::Event::KeyPressed:
    case sf::Event::KeyReleased: {
      const bool is_down = event.type == sf::Event::KeyPressed;
      if (event.key.code < 0) return false;
      set_key(event.key.code, is_down);
      return std::exchange(keys.at(event.key.code), is_down) != is_down;
    }
    case sf::Event::LostFocus:
      for (int key = 0; key < Keyboard::KeyCount; ++key)
        set_key(static_cast<Keyboard::Key>(key), false);
      keys = {};
      std::ranges::fill(io.MouseDown, false);
      return true;
    default: return false;
  }
}

// In steps, so that resizing seldom draws the fonts again.
float scale_for(Vec2 size) {
  const float room = min_of(size.x / 1280, size.y / 720);
  if (room < 1) return max_of(std::floor(room * 8) / 8, 0.625F);
  return max_of(std::floor(room * 3.4F) / 4, 1);
}

}  // namespace

Gui::Gui() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = &any_script_;
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigWindowsMoveFromTitleBarOnly = true;
  set_up_keys();
  connect_clipboard(io);
}

Gui::~Gui() {
  if (scale_ != 0) {
    const sf::Context context;
    ImGui_ImplOpenGL3_Shutdown();
  }
  ImGui::DestroyContext();
}

void Gui::handle(const sf::Event& event) {
  if (waiting_.size() >= kMaxWaitingEvents) release_all();
  waiting_.push_back(event);
}

void Gui::release_all() {
  waiting_.clear();
  waiting_.emplace_back().type = sf::Event::LostFocus;
}

// ImGui sees only the state at each frame's start, so a frame gets one press or release at
// most: then a quick click is not lost in a slow frame, and each lands where it was made.
void Gui::feed_input() {
  ImGuiIO& io = ImGui::GetIO();
  bool has_switched = false;
  bool has_moved = false;
  for (; !waiting_.empty(); waiting_.pop_front()) {
    const sf::Event& event = waiting_.front();
    if (has_switched && event.type != sf::Event::TextEntered) break;
    const bool is_move =
        event.type == sf::Event::MouseMoved || event.type == sf::Event::MouseWheelScrolled;
    if (has_moved && !is_move) break;
    has_moved = is_move;
    has_switched = feed_event(io, event, keys_down_) || has_switched;
  }
  set_modifiers(keys_down_[Keyboard::LControl] || keys_down_[Keyboard::RControl],
                keys_down_[Keyboard::LShift] || keys_down_[Keyboard::RShift],
                keys_down_[Keyboard::LAlt]);
}

void Gui::begin_frame(Canvas& canvas, float elapsed_seconds) {
  const Vec2 size = canvas.size();
  any_script_.begin_frame(canvas);
  if (scale_ == 0) ImGui_ImplOpenGL3_Init("#version 120");
  if (std::exchange(scale_, scale_for(size)) != scale_for(size)) {
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    set_look(scale_);
  }
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im(size);
  // A slow frame must not pass for a key that is held, and repeat it.
  io.DeltaTime = clamp_to(elapsed_seconds, 1e-4F, 0.05F);
  feed_input();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::end_frame(Canvas& canvas) {
  ImGui::Render();
  canvas.batch().flush();
  const ImDrawData& all = *ImGui::GetDrawData();
  int first = 0;
  for (int last = 0; last < all.CmdListsCount; ++last) {
    if (last + 1 < all.CmdListsCount && !any_script_.has_words_over(all.CmdLists[last])) continue;
    ImDrawData part = part_of(all, first, last + 1 - first);
    ImGui_ImplOpenGL3_RenderDrawData(&part);
    any_script_.draw_words_over(all.CmdLists[last]);
    first = last + 1;
  }
}

}  // namespace tutti::studio
