#pragma once

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// One zstd frame that states its size and carries a checksum.
[[nodiscard]] Bytes compress(ByteView content);

// Refuses a frame that states more than `max_bytes` before allocating for it.
Result<Bytes> decompress(ByteView frame, std::size_t max_bytes);

}  // namespace tutti
