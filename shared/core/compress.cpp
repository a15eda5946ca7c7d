#include "shared/core/compress.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include "shared/core/c_library.hpp"
#include "shared/core/size_limit.hpp"

namespace tutti {

Bytes compress(ByteView content) {
  const Owned<ZSTD_CCtx, ZSTD_freeCCtx> context{ZSTD_createCCtx()};
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  Bytes frame(ZSTD_compressBound(content.size()));
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  frame.shrink_to_fit();
  return frame;
}

Result<Bytes> decompress(ByteView frame, std::size_t max_bytes) {
  const auto stated = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (stated == ZSTD_CONTENTSIZE_ERROR || stated == ZSTD_CONTENTSIZE_UNKNOWN) {
    return Error{"the compressed data has no valid header"};
  }
  if (stated > max_bytes) {
    return Error{"the data unpacks to " + size_over_limit(stated, max_bytes)};
  }
  Bytes content(stated);
  const std::size_t size =
      ZSTD_decompress(content.data(), content.size(), frame.data(), frame.size());
  if (ZSTD_isError(size) != 0) {
    return Error{fmt::format("the compressed data is damaged: {}", ZSTD_getErrorName(size))};
  }
  return content;
}

}  // namespace tutti
