#pragma once

#include "protocol/session/level_transfer.hpp"

// A ranked run's files move as a level does, but more slowly: nobody's match waits for them.
namespace tutti {

// A client keeps to these, and a server refuses at twice as much.
inline constexpr Rate kRunChunkRate{32, 8};  // 2 MiB a second.
inline constexpr Rate kBoardQueryRate{4, 4};

// Gives the wanted chunk of a file of `total` bytes, with its own bytes yet to be filled.
Result<RunChunk> blank_run_chunk(const WantRunChunk& want, std::uintmax_t total);
Result<RunChunk> run_chunk_of(const WantRunChunk& want, ByteView file);

}  // namespace tutti
