#pragma once

#include "client/ui/ui.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// The room's latest lines, over a field to write in.
class ChatBox {
 public:
  void run(Ui& ui, ClientSession& session, const Rect& box);
  // The field alone. Gives whether Enter was pressed in it.
  bool run_field(Ui& ui, ClientSession& session, const Rect& box);

 private:
  LineEditor draft_{kMaxChatBytes};
  std::size_t lines_back_ = 0;
};

// Shows new lines of chat over a match, for a few seconds each.
class ChatTicker {
 public:
  explicit ChatTicker(const ClientSession& session) : heard_(session.chat_lines_heard()) {}

  void draw(Page& page, const ClientSession& session, Instant now);

 private:
  std::size_t heard_;
  std::deque<std::pair<ChatLine, Instant>> shown_;
};

}  // namespace tutti
