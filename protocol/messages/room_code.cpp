#include "protocol/messages/room_code.hpp"

#include <algorithm>

#include "shared/core/names.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

std::string_view code_characters_at(std::size_t place) {
  constexpr std::string_view kAll = "23456789ACDEFHJKMNPQRTVWXY";
  return place == 2 ? kAll.substr(0, kAll.find('A')) : kAll;
}

// A chat program or a phone may have turned the hyphen into one of the others.
bool separates_code(std::string_view character) {
  constexpr std::array<std::string_view, 6> kMarks{" ",      "-",      "\u2010",
                                                   "\u2011", "\u2013", "\u2014"};
  return std::ranges::count(kMarks, character) > 0;
}

}  // namespace

std::optional<RoomCode> RoomCode::parse(std::string_view typed) {
  RoomCode code;
  std::size_t place = 0;
  const std::string visible = visible_name(printable(trimmed(typed)));
  for (const std::string_view character : graphemes(visible)) {
    if (place == 3 && separates_code(character)) continue;
    if (place == code.characters_.size() || character.size() != 1) return std::nullopt;
    const bool is_small = character[0] >= 'a' && character[0] <= 'z';
    const char capital = is_small ? static_cast<char>(character[0] - 'a' + 'A') : character[0];
    if (code_characters_at(place).find(capital) == std::string_view::npos) return std::nullopt;
    code.characters_.at(place++) = capital;
  }
  return place == code.characters_.size() ? std::optional{code} : std::nullopt;
}

RoomCode RoomCode::drawn_from(std::uint64_t random_bits) {
  RoomCode code;
  for (std::size_t place = 0; place < code.characters_.size(); ++place) {
    const std::string_view choices = code_characters_at(place);
    code.characters_.at(place) = choices[random_bits % choices.size()];
    random_bits /= choices.size();
  }
  return code;
}

std::string RoomCode::text() const {
  return std::string{characters_.begin(), characters_.end()}.insert(3, "-");
}

}  // namespace tutti
