#pragma once

#include "client/ui/ui.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// Reports someone in the room to the server's moderators.
class ReportDialog {
 public:
  // It offers the room's members, and whoever spoke and has left.
  explicit ReportDialog(const ClientSession& session, std::optional<Fingerprint> accused = {});

  // Gives whether it is closed.
  bool run(const Page& page, const MenuEvent& event, ClientSession& session);

 private:
  struct Person {
    Fingerprint fingerprint;
    std::string name;
  };

  ReportPlayer draft_;  // Its moment is that of opening the dialog, since the match goes on.
  std::vector<Person> people_;  // As they were at first, so that the choice cannot shift.
  int accused_ = 0;
  int cause_ = 0;
  LineEditor comment_{kMaxChatBytes};
  UiState ui_;
};

}  // namespace tutti
