#pragma once

#include <functional>

#include "shared/core/bytes.hpp"

namespace tutti {

// Undoes a Content-Encoding of gzip, deflate or br, a piece at a time. Gives false if the body is
// not so encoded, or once `take` does.
[[nodiscard]] bool decode_content(std::string_view coding, ByteView body,
                                  const std::function<bool(ByteView)>& take);
[[nodiscard]] std::string gzipped(std::string_view text);

}  // namespace tutti
