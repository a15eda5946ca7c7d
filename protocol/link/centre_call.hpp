#pragma once

#include "protocol/link/event_loop.hpp"
#include "protocol/link/invite.hpp"
#include "protocol/messages/community_messages.hpp"

namespace tutti {

class ServerConnection;

struct CentreAnswer {
  NamedServer centre;  // As it was reached. It has a name only with a list.
  std::vector<ListedServer> servers;
  std::optional<RoomFound> room;
};

// Asks a community's centre one question, without saying who asks.
// If it reaches a member instead, it follows that to its centre.
class CentreCall {
 public:
  static constexpr Duration kPatience = std::chrono::seconds{8};

  // `loop` must outlive it. If `centre` has a key, no other is taken.
  CentreCall(EventLoop& loop, const Invite& centre, CentreQuestion question);
  CentreCall(const CentreCall&) = delete;
  CentreCall& operator=(const CentreCall&) = delete;
  ~CentreCall();

  // Empty while the call is under way.
  [[nodiscard]] const std::optional<Result<CentreAnswer>>& outcome() const { return outcome_; }
  // Drives the loop until there is one.
  const Result<CentreAnswer>& await();

 private:
  void connect(const HostPort& address, const std::optional<PublicKey>& key);
  void receive(ByteView message);
  void take_list();
  void finish(Result<CentreAnswer> outcome);

  EventLoop& loop_;
  CentreQuestion question_;
  NamedServer centre_;
  bool was_referred_ = false;
  Bytes list_;
  std::unique_ptr<ServerConnection> connection_;
  Timer deadline_;
  std::optional<Result<CentreAnswer>> outcome_;
};

}  // namespace tutti
