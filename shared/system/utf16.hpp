#pragma once

#include <bit>
#include <string>

namespace tutti {

// What is not sound UTF-16 ends the text with a byte that is not UTF-8, for its reader to refuse.
[[nodiscard]] std::string utf8_from_utf16(std::string bytes, std::endian order);

}  // namespace tutti
