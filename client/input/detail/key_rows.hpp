#pragma once

#include <array>

#include "client/input/key_bindings.hpp"

namespace tutti {

// Every PC keyboard numbers the rows of the typewriter keys alike, from these scan codes on.
inline constexpr std::array<std::pair<unsigned, std::string_view>, 4> kKeyRows{
    {{2, "1234567890-="}, {16, "QWERTYUIOP[]"}, {30, "ASDFGHJKL;'"}, {43, "\\ZXCVBNM,./"}}};

// Nothing for a key outside those rows.
inline std::optional<KeyCode> place_in_rows(unsigned scan_code) {
  for (const auto& [first, names] : kKeyRows) {
    if (scan_code - first < names.size())
      return find_key(names.substr(scan_code - first, 1)).value_or(KeyCode{});
  }
  return std::nullopt;
}

// `letter_at` gives what a scan code types. The digits keep their own labels.
KeyLabels labels_of_rows(const auto& letter_at) {
  KeyLabels labels;
  for (const auto& [first, names] : kKeyRows) {
    for (unsigned code = first; code < first + names.size(); ++code) {
      const auto letter = letter_at(code);
      if (letter > ' ' && letter <= '~' && std::isdigit(names[code - first]) == 0)
        labels.printed[*place_in_rows(code)] = {
            static_cast<char>(std::toupper(static_cast<int>(letter)))};
    }
  }
  return labels;
}

}  // namespace tutti
