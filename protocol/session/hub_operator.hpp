#pragma once

#include <map>

#include "protocol/session/hub_config.hpp"
#include "protocol/session/hub_snapshot.hpp"

namespace tutti {

struct RoomContext;
class Admission;
class Conduct;
class Peers;
class Rooms;

enum class Movers : std::uint8_t { host, all };

// What an operator sees of a hub, and does to it. Hub::operate gives one.
class HubOperator {
 public:
  HubOperator(RoomContext& context, Peers& peers, Rooms& rooms, Admission& admission,
              Conduct& conduct)
      : context_(context), peers_(peers), rooms_(rooms), admission_(admission), conduct_(conduct) {}

  // A running match keeps its level, options and players. Lower limits put nobody out.
  void reconfigure(HubConfig config);
  // Replaces all bans, and puts out whoever is under one, even from a match.
  void set_bans(std::vector<HubBan> bans, Instant now);
  // While draining, no match starts and only those who have a place in a room get in.
  void set_draining(bool draining);
  // Players are told of it when they connect, and when it changes.
  void set_community(std::optional<NamedServer> community);
  // By the rooms' numbers. A room that is not named has none.
  void set_codes(const std::map<std::uint64_t, RoomCode>& codes);
  // Sends those in the room of that number to another server, unless the room is busy. The number 0
  // stands for those who are in no room. Gives how many were sent.
  int move_room(std::uint64_t number, const RoomFound& refuge, Movers movers, Instant now);

  // To everyone, or to one room. Gives how many were told.
  Result<int> say(std::string_view text, const std::optional<std::string>& room = {});
  // They lose their place and avatar, but may connect again.
  void kick(const PublicKey& key, std::string_view reason, Instant now);
  // Any but `drain` and `resume`, which are the host's. Gives what was done, in words.
  Result<std::string> obey(const Order& order, Instant now);
  // A line from the server to that player, if they are here.
  void tell(const PublicKey& key, const std::string& text);
  // Replaces those that players are told of.
  void set_strikes(const std::vector<RunStruck>& strikes);
  // Ends every match at once, and starts no other.
  void wind_down();
  // Tells everyone why, and hangs up.
  void dismiss_all(const std::string& reason, Instant now);
  [[nodiscard]] bool is_draining() const;
  [[nodiscard]] HubSnapshot snapshot(Instant now) const;

 private:
  friend class Hub;

  Result<std::string> obey_on_player(const Order& order, Instant now);
  Result<std::string> obey_on_room(const Order& order);
  void report_faults_of_config();
  void welcome_again_unless_like(const Welcome& before);

  RoomContext& context_;
  Peers& peers_;
  Rooms& rooms_;
  Admission& admission_;
  Conduct& conduct_;
  bool is_config_new_ = true;
  bool is_winding_down_ = false;
};

}  // namespace tutti
