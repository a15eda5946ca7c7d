#pragma once

#include <cstddef>

namespace tutti {

// Lets this process open as many sockets as the system allows it: the usual 1,024 is too few.
// It gives how many that is.
std::size_t raise_descriptor_limit();

}  // namespace tutti
