#pragma once

#include <string>

namespace tutti {

// This machine's IPv4 address on its own network, or loopback's if it has none. Nothing is sent.
[[nodiscard]] std::string own_address();

}  // namespace tutti
