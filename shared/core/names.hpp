#pragma once

#include <string>
#include <string_view>

namespace tutti {

// A printable name without what cannot be seen in it: invisible characters go, and each run of
// blanks becomes one space, or nothing at either end. Two names that differ only in such ways thus
// come out equal. Joiners and variation selectors stay where they shape a script or an emoji.
[[nodiscard]] std::string visible_name(std::string_view name);

// Two texts of UTF-8 that differ only in case, or in how accents are encoded, come out equal.
[[nodiscard]] std::string case_folded(std::string_view text);

}  // namespace tutti
