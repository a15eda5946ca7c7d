#include "protocol/session/run_transfer.hpp"

#include <fstream>

namespace tutti {
namespace {

// Its bytes are yet to be filled.
Result<RunChunk> blank_run_chunk(const WantRunChunk& want, std::uintmax_t total) {
  if (want.offset >= total || total > UINT32_MAX) return Error{"the run has no such chunk"};
  return RunChunk{want.file, static_cast<std::uint32_t>(total), want.offset,
                  Bytes(std::min<std::size_t>(kChunkBytes, total - want.offset))};
}

}  // namespace

Result<RunChunk> run_chunk_of(const WantRunChunk& want, ByteView file) {
  Result<RunChunk> chunk = blank_run_chunk(want, file.size());
  if (chunk)
    std::ranges::copy(file.subspan(want.offset, chunk->bytes.size()), chunk->bytes.begin());
  return chunk;
}

Result<RunChunk> read_run_chunk(const WantRunChunk& want, const std::filesystem::path& file) {
  const Error gone{want.file.level ? "the server no longer has that run's level"
                                   : "the server no longer has that run's replay"};
  std::error_code fault;
  const std::uintmax_t total = std::filesystem::file_size(file, fault);
  if (fault) return gone;
  Result<RunChunk> chunk = blank_run_chunk(want, total);
  if (!chunk) return chunk;
  std::string read(chunk->bytes.size(), '\0');
  std::ifstream stream{file, std::ios::binary};
  if (!stream.seekg(want.offset).read(read.data(), std::ssize(read))) return gone;
  chunk->bytes.assign(read.begin(), read.end());
  return chunk;
}

}  // namespace tutti
