#pragma once

#include <deque>

#include "client/screens/context.hpp"
#include "client/ui/ui.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// Tells the player, once, that a moderator has struck a run of theirs, and why. Servers say it at
// each visit, so the profile remembers which have been read.
class StrikeDialog {
 public:
  static constexpr std::size_t kMaxWaiting = 16;
  static constexpr std::size_t kMaxRemembered = 1000;

  void follow(const Context& context, ClientSession& session);
  [[nodiscard]] bool is_open() const { return !waiting_.empty(); }
  void run(Context& context, const Page& page, const MenuEvent& event);

 private:
  struct Notice {
    std::string mark;  // As the profile has it.
    std::string name;  // Its player's, if that is a guest on the couch.
    RunStruck strike;
  };

  std::deque<Notice> waiting_;
  UiState ui_;
};

}  // namespace tutti
