#pragma once

#include "client/screens/screen.hpp"

namespace tutti {

// One sentence: what the game is waiting for, or why it cannot go on.
class MessageScreen final : public Screen {
 public:
  enum class Tone : std::uint8_t { waiting, failure };

  MessageScreen(std::string sentence, Tone tone);

  void draw(Canvas& canvas, Instant now) override;

 private:
  std::string sentence_;
  Tone tone_;
};

}  // namespace tutti
