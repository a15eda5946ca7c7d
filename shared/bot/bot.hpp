#pragma once

#include <memory>

#include "shared/sim/match.hpp"

// Players that the computer steers. A Bot looks at the match and at the hazards ahead, and gives
// the same kind of Input that a person would.
namespace tutti {

enum class BotStyle : std::uint8_t { dodge, wander, idle, cursor, casual };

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

// Holds from `tick` until the next entry of its script.
struct ScriptEntry {
  Tick tick;
  Vec2 move;                   // As keys or a stick give it.
  std::optional<Vec2> cursor;  // In the world. It takes the place of `move`.
  bool dash = false;
};

// `script` must be in rising order of tick.
[[nodiscard]] std::unique_ptr<Bot> make_scripted_bot(std::vector<ScriptEntry> script);

}  // namespace tutti
