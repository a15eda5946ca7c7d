#pragma once

namespace tutti {

// Lets this process open as many sockets as the system allows it: the usual 1,024 is too few.
void raise_descriptor_limit();

}  // namespace tutti
