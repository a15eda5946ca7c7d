#pragma once

#include <filesystem>

#include "protocol/session/level_transfer.hpp"

// A ranked run's files move as a level does, but more slowly: nobody's match waits for them.
namespace tutti {

// A client keeps to these, and a server refuses at twice as much.
inline constexpr Rate kRunChunkRate{32, 8};  // 2 MiB a second.
inline constexpr Rate kBoardQueryRate{4, 4};

Result<RunChunk> run_chunk_of(const WantRunChunk& want, ByteView file);
// Reads no more than the chunk. Its errors name no path, so a client may be told them.
Result<RunChunk> read_run_chunk(const WantRunChunk& want, const std::filesystem::path& file);

}  // namespace tutti
