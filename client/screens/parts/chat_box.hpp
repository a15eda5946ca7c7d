#pragma once

#include "client/ui/ui.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// The room's latest lines, over a field to write in.
class ChatBox {
 public:
  void run(Ui& ui, ClientSession& session, const Rect& box);

 private:
  LineEditor draft_{kMaxChatBytes};
  std::size_t lines_back_ = 0;
};

}  // namespace tutti
