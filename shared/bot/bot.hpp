#pragma once

#include <memory>

#include "shared/sim/match.hpp"

namespace tutti {

enum class BotStyle : std::uint8_t { dodge, wander, idle };

Result<BotStyle> parse_bot_style(std::string_view name);

// Plays through ordinary inputs, and draws on no randomness but its own.
class Bot {
 public:
  virtual ~Bot() = default;

  // The input for tick `match.tick`.
  virtual Input decide(const Match& match, Timeline& timeline, Slot self) = 0;
};

// Bots of one style but different `temperament` take different paths.
[[nodiscard]] std::unique_ptr<Bot> make_bot(BotStyle style, std::uint64_t temperament);

}  // namespace tutti
