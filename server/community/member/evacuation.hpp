#pragma once

#include "server/community/member/centre_line.hpp"
#include "server/host/server.hpp"
#include "server/host/store_thread.hpp"

namespace tutti {

// While a server drains, sends each of its idle rooms to the server that the centre picks for it.
class Evacuation {
 public:
  static constexpr Duration kAskAgainAfter = std::chrono::seconds{5};  // If no server had room.
  // Servers often drain together, and the others must first have told the centre that they do.
  static constexpr Duration kFirstAskAfter = std::chrono::milliseconds{1200};
  // Whoever arrives first opens the room and says what its past was, so that is to be its host.
  static constexpr Duration kHostsHeadStart = std::chrono::milliseconds{1500};
  // Someone whose connection was lost may come back within this time, and is sent after the rest.
  static constexpr Duration kRefugeKept = std::chrono::seconds{60};

  // The three references must outlive it. `are_ranks_due` says whether anyone awaits the centre's.
  Evacuation(Server& server, CentreLine& line, StoreThread& thread,
             std::function<bool()> are_ranks_due)
      : server_(server), line_(line), thread_(thread), are_ranks_due_(std::move(are_ranks_due)) {}

  // Call it a few times a second while the centre is in touch.
  void advance();
  // Whether anyone is here who may yet be sent on.
  [[nodiscard]] bool is_busy() const;

 private:
  struct Refuge {
    std::optional<RoomFound> place;  // Nothing if there was none.
    Instant good_until;
    std::optional<Instant> host_sent_at;
  };

  struct Party {
    WantRefuge want;
    bool is_idle = true;
  };

  [[nodiscard]] std::vector<Party> parties() const;
  void ask(const WantRefuge& want);
  void send_on(const AnnouncedRoom& room, Refuge& refuge, Instant now);

  Server& server_;
  CentreLine& line_;
  StoreThread& thread_;
  std::function<bool()> are_ranks_due_;
  std::map<std::uint64_t, Refuge> refuges_;  // By the rooms' numbers, with 0 for those in no room.
  bool is_asking_ = false;
  Instant serving_at_;  // When it was last seen not to drain.
};

}  // namespace tutti
