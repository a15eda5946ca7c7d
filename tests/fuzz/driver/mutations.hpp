#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/random.hpp"

// Changes that keep an input's shape, so that it gets past the first check.
namespace tutti {

// libFuzzer's own.
[[nodiscard]] Bytes mutate_bytes(ByteView input);
// Replaces, removes or repeats one value. What is not JSON is changed as bytes.
[[nodiscard]] Bytes mutate_json(ByteView input, Random& random);
// Changes, removes, repeats or delays one passage.
[[nodiscard]] Bytes mutate_exchange(ByteView input, Random& random);

}  // namespace tutti
