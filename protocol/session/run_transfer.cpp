#include "protocol/session/run_transfer.hpp"

namespace tutti {

Result<RunChunk> blank_run_chunk(const WantRunChunk& want, std::uintmax_t total) {
  if (want.offset >= total || total > UINT32_MAX) return Error{"the run has no such chunk"};
  return RunChunk{want.file, static_cast<std::uint32_t>(total), want.offset,
                  Bytes(std::min<std::size_t>(kChunkBytes, total - want.offset))};
}

Result<RunChunk> run_chunk_of(const WantRunChunk& want, ByteView file) {
  Result<RunChunk> chunk = blank_run_chunk(want, file.size());
  if (chunk)
    std::ranges::copy(file.subspan(want.offset, chunk->bytes.size()), chunk->bytes.begin());
  return chunk;
}

}  // namespace tutti
