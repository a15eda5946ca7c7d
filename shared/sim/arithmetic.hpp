#pragma once

namespace tutti {

// Makes this thread round to nearest and keep denormals, as every hash assumes. Audio and GL
// drivers change both behind our back. It costs a few nanoseconds where they are right already.
void use_standard_arithmetic();

}  // namespace tutti
