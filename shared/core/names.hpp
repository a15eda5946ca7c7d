#pragma once

#include <string>
#include <string_view>

namespace tutti {

// A printable name without what cannot be seen in it: invisible characters go, and each run of
// blanks becomes one space, or nothing at either end. Two names that differ only in such ways thus
// come out equal. Joiners and variation selectors stay where they shape a script or an emoji.
[[nodiscard]] std::string visible_name(std::string_view name);

// What is left of printable text without its case and its accents, for searching.
[[nodiscard]] std::string case_folded(std::string_view text);

}  // namespace tutti
