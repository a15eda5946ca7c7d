#pragma once

#include <future>
#include <list>
#include <stop_token>

#include "client/screens/state/companions.hpp"

namespace tutti {

// The bots that a room's host has added. Each is a client on a thread of this program, so they go
// when the host does.
class RoomBots {
 public:
  // With a full couch, that stays within the 16 connections that a server takes from one address.
  static constexpr std::size_t kMaxBots = 7;

  RoomBots() = default;
  RoomBots(const RoomBots&) = delete;
  RoomBots& operator=(const RoomBots&) = delete;
  ~RoomBots() { remove_all(); }

  Status add(const RoomEntrance& entrance);
  [[nodiscard]] bool has(const Fingerprint& bot) const;
  void remove(const Fingerprint& bot);
  void remove_all();
  // Forgets those that have gone, and gives why, if one did not go of its own accord.
  [[nodiscard]] std::optional<Error> take_failure();

 private:
  struct Running {
    Fingerprint fingerprint;
    std::size_t number = 0;
    std::stop_source stop;
    std::future<Status> outcome;
  };

  std::list<Running> bots_;
};

}  // namespace tutti
