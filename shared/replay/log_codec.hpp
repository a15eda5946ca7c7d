#pragma once

// The log as bytes. Each record opens with one byte:
//   0 to 37     one input change, as format 1 stored them: 2 * its input's code + filled; then
//               slot, tick, and for code 18 the input's 4 bytes. Codes 0 to 17 are the nine key
//               directions, without and with dash.
//   38          a roster record: tick, change, slot; for a join also key, bot, name's size, name
//   39          hashes: tick, state, scene
//   40          a seal: the number of ticks that it adds
//   41          a block of input changes: its size in bytes, and then bits
//   64 to 255   a seal that adds 1 to 192 ticks
// Slots, sizes and ticks are varints, ticks counting from the latest seal.
//
// A block gives the number of its changes less one, and then each in order of slot and tick: how
// many slots on it lies, how many ticks after the earliest that it could name, and its input as in
// input_codec.hpp.

#include <optional>
#include <vector>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"
#include "shared/replay/input_codec.hpp"
#include "shared/replay/log_record.hpp"

namespace tutti {

class Playback;

// Codes blocks of input changes. It learns from each, so both ends must give it the same ones.
class BlockCoder {
 public:
  static constexpr std::size_t kMaxChanges = 1024;
  static constexpr std::size_t kMaxBytes = 16 * kMaxChanges;

  // `changes` are in order of slot and tick.
  void write(std::span<const InputChange> changes, Tick sealed, Bytes& out);
  // Replaces `changes`. Gives false if the block is damaged.
  [[nodiscard]] bool read(ByteView block, Tick sealed, std::vector<InputChange>& changes);

 private:
  struct Player {
    Tick next;  // The earliest tick that their next change can name.
    NumberCoder waits;
    InputCoder inputs;
  };

  Player& player(Slot slot);

  NumberCoder slot_steps_;
  std::vector<Player> players_;  // By slot.
};

class LogEncoder {
 public:
  // The record must lie at or after the latest seal, and a change after its slot's latest. Changes
  // are held back for one block, which any other record writes out first.
  void encode(const LogRecord& record, Bytes& out);
  // Writes the changes that are held back.
  void flush(Bytes& out);

 private:
  Tick sealed_;
  std::vector<InputChange> held_;
  BlockCoder blocks_;
  Bytes block_;  // Kept only for its storage.
};

class LogDecoder {
 public:
  // Gives the next record, and takes from the front of `bytes` what it needs for that. Gives
  // nothing, and takes nothing, if it is not all there yet.
  Result<std::optional<LogRecord>> decode(ByteView& bytes);
  // Gives `playback` records until it can step, or until `bytes` runs out. Says whether it can.
  Result<bool> feed(ByteView& bytes, Playback& playback);

 private:
  Result<std::optional<LogRecord>> decode_block(ByteView& bytes);

  Tick sealed_;
  BlockCoder blocks_;
  std::vector<InputChange> block_;
  std::size_t given_ = 0;  // How many changes of the latest block were given out.
};

}  // namespace tutti
