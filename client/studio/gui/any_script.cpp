#include "client/studio/gui/any_script.hpp"

#include <SFML/System/Utf.hpp>

#include "client/studio/gui/widgets.hpp"

namespace tutti::studio {
namespace {

// ImGui's size is the height of a line, and the canvas's that of an em.
constexpr float kEmsPerLine = 1.362F;
constexpr char32_t kFirstStandIn = 0xe000;
constexpr char32_t kLastStandIn = 0xf8ff;

std::u32string characters_of(std::string_view text) {
  std::u32string characters;
  sf::Utf8::toUtf32(text.begin(), text.end(), std::back_inserter(characters));
  return characters;
}

std::string utf8_of(const std::u32string& characters) {
  std::string text;
  sf::Utf32::toUtf8(characters.begin(), characters.end(), std::back_inserter(text));
  return text;
}

}  // namespace

void AnyScript::begin_frame(Canvas& canvas) {
  canvas_ = &canvas;
  queued_.clear();
  if (!ImGui::IsAnyItemActive()) replaced_.clear();
}

float AnyScript::width_of(std::string_view line) const {
  return canvas_->width_in_ems(line, {}) * em() / kEmsPerLine;
}

void AnyScript::queue(std::string_view words, const Rect& box, const Rect& clip, Color color,
                      bool wraps) {
  const ImDrawList* list = ImGui::GetWindowDrawList();
  const Vec2 near{max_of(clip.corner.x, list->GetClipRectMin().x),
                  max_of(clip.corner.y, list->GetClipRectMin().y)};
  const Vec2 far{min_of(far_corner(clip).x, list->GetClipRectMax().x),
                 min_of(far_corner(clip).y, list->GetClipRectMax().y)};
  if (near.x >= far.x || near.y >= far.y) return;
  queued_[list].push_back({std::string{words},
                           box,
                           rect_between(near, far),
                           {.size = em() / kEmsPerLine,
                            .horizontal = HorizontalAlign::left,
                            .vertical = wraps ? VerticalAlign::top : VerticalAlign::middle,
                            .wrap = wraps,
                            .color = faded(color, ImGui::GetStyle().Alpha)}});
}

void AnyScript::draw_words_over(const ImDrawList* list) {
  for (const Queued& queued : queued_[list]) {
    canvas_->clip(queued.clip);
    canvas_->write(queued.words, queued.box, queued.style);
  }
  canvas_->clip(std::nullopt);
}

char32_t AnyScript::stand_in_for(char32_t character) {
  const bool is_private = character >= kFirstStandIn && character <= kLastStandIn;
  if (character <= 0xffff && !is_private) return character;
  const std::size_t place = std::min(replaced_.find(character), replaced_.size());
  if (place > kLastStandIn - kFirstStandIn) return U'\ufffd';
  if (place == replaced_.size()) replaced_ += character;
  return kFirstStandIn + static_cast<char32_t>(place);
}

std::string AnyScript::with_stand_ins(std::string_view text) {
  std::u32string characters = characters_of(text);
  for (char32_t& character : characters) character = stand_in_for(character);
  return utf8_of(characters);
}

std::string AnyScript::without_stand_ins(std::string_view text) const {
  std::u32string characters = characters_of(text);
  for (char32_t& character : characters) {
    if (character >= kFirstStandIn && character - kFirstStandIn < replaced_.size())
      character = replaced_[character - kFirstStandIn];
  }
  return utf8_of(characters);
}

bool needs_canvas(std::string_view words) {
  if (std::ranges::all_of(words, [](unsigned char byte) { return byte < 0x80; })) return false;
  return std::ranges::any_of(characters_of(words), [](char32_t character) {
    return character > 0xffff ||
           (character >= 0x80 &&
            ImGui::GetFont()->FindGlyphNoFallback(static_cast<ImWchar>(character)) == nullptr);
  });
}

float width_of(std::string_view line) {
  if (needs_canvas(line)) return AnyScript::present().width_of(line);
  return ImGui::CalcTextSize(std::string{line}.c_str()).x;
}

}  // namespace tutti::studio
