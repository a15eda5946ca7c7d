#pragma once

#include "shared/replay/log_record.hpp"

// The log as bytes. Each record opens with one byte:
//   0 to 37     an input change: 2 * its input's code + filled; then slot, tick, and for code 18
//               the input's 4 bytes. Codes 0 to 17 are the nine key directions, with and without
//               dash.
//   38          a roster record: tick, change, slot; for a join also key, bot, name's size, name
//   39          hashes: tick, state, scene
//   40          a seal: the number of ticks that it adds
//   64 to 255   a seal that adds 1 to 192 ticks
// Slots, sizes and ticks are varints, ticks counting from the latest seal.
namespace tutti {

class Playback;

class LogEncoder {
 public:
  // The record must lie at or after the latest seal.
  void encode(const LogRecord& record, Bytes& out);

 private:
  Tick sealed_;
};

class LogDecoder {
 public:
  // Takes one record off the front of `bytes`. Gives nothing, and takes nothing, if it is not all
  // there yet.
  Result<std::optional<LogRecord>> decode(ByteView& bytes);
  // Gives `playback` records until it can step, or until `bytes` runs out. Says whether it can.
  Result<bool> feed(ByteView& bytes, Playback& playback);

 private:
  Tick sealed_;
};

// One byte for a keyboard's input, five for any other.
void encode_input(Input input, Bytes& out);
[[nodiscard]] std::optional<Input> decode_input(ByteView& bytes);

}  // namespace tutti
