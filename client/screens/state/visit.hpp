#pragma once

#include <variant>

#include "client/profile/guest_list.hpp"
#include "client/reach/port_mapping.hpp"
#include "client/screens/place.hpp"
#include "client/screens/state/rival.hpp"
#include "client/screens/state/room_bots.hpp"
#include "protocol/link/invite.hpp"
#include "protocol/link/online_client.hpp"
#include "server/host/local_server.hpp"

namespace tutti {

struct HostingPlan {
  HostedServerOptions server;
  std::string public_host;           // For the invite. If it is empty, the game finds one.
  std::optional<LoadedLevel> level;  // The first to be played, ahead of the built-in ones.
  bool is_for_anywhere = false;      // The router is asked to open the port.
};

struct JoiningPlan {
  Invite invite;
  std::string password;
  std::optional<JoinRoom> room;  // Without one, the player picks from the server's list.
  // These two are as for ClientSession::bring.
  bool brings_room = false;
  std::optional<LoadedLevel> level;
  std::string spare_room;  // If the room refuses the player, this one is tried, once.
};

// A plan whose invite has yet to be found from a room's code.
struct CodePlan {
  std::string code;  // As it was typed.
  JoiningPlan joining;
};

inline constexpr int kMaxLocalBots = 63;

struct LocalPlan {
  LocalServerOptions server;
  std::shared_ptr<Rival> rival;  // Null unless it is a race.
};

// Alone against that run, under its rules and on its seed.
[[nodiscard]] LocalPlan race_against(std::shared_ptr<Rival> rival, std::filesystem::path data_dir);

using VisitPlan = std::variant<JoiningPlan, HostingPlan, LocalPlan>;

struct Visitor {
  KeyPair identity;
  std::string name;
  KnownServers known_servers;
  std::vector<CouchGuest> guests;  // Those in the couch's seats after the first.
};

// A stay on one server, which may be running in this process for the purpose.
class Visit {
 public:
  // `visitor` and `levels` must outlive it.
  static Result<std::unique_ptr<Visit>> start(VisitPlan plan, const Visitor& visitor,
                                              LevelCache& levels);
  // Hangs up, which may take a second. The server keeps the avatar, unless the room was left first.
  ~Visit();

  // Call it once a frame. Gives what the server refused meanwhile.
  [[nodiscard]] std::optional<Refusal> update();
  // Only a window that is alone may stop its match's time, or begin again.
  void set_paused(bool is_paused) { clock_->set_paused(is_paused); }
  void restart();
  // From a restart until the new match is here.
  [[nodiscard]] bool is_restarting();
  void join(JoinRoom room);
  void leave_room();
  // In a game that the player hosts, whoever is let in is remembered until they are kicked. These
  // fail only if that cannot be written down.
  Status answer(const Knock& knock, bool admit);
  Status kick(const MemberState& member);
  Status add_bot();

  // The connection lives on it, and the session runs by its time.
  [[nodiscard]] EventLoop& loop() { return loop_; }
  [[nodiscard]] ClientSession& session() { return client_->session(); }
  // One for each seat of the couch, the first being `session`. A guest who is in no room has null.
  [[nodiscard]] std::vector<ClientSession*> couch_sessions();
  [[nodiscard]] bool is_own_bot(const Fingerprint& member) const { return bots_.has(member); }
  [[nodiscard]] bool is_on_couch(const Fingerprint& member) const;
  [[nodiscard]] const VisitPlan& plan() const { return plan_; }
  [[nodiscard]] bool is_alone() const { return std::holds_alternative<LocalPlan>(plan_); }
  [[nodiscard]] bool is_hosting() const { return std::holds_alternative<HostingPlan>(plan_); }
  // In a room, or waiting to be let in.
  [[nodiscard]] bool wants_a_room() const { return wants_a_room_; }
  // The screen to go back to afterwards.
  [[nodiscard]] Place origin() const;
  // To the present room.
  [[nodiscard]] Invite invite() const;
  // Null unless the player hosts for friends anywhere.
  [[nodiscard]] const PortMapping* port_mapping() const { return mapping_ ? &*mapping_ : nullptr; }
  // True only the first time, so that a host is told once that their router has failed them.
  [[nodiscard]] bool is_reach_news() { return !std::exchange(has_told_of_reach_, true); }
  // The key that the server showed in place of the remembered one. An invite's key is not open to
  // question, so there is none then.
  [[nodiscard]] std::optional<PublicKey> changed_key() const;

 private:
  Visit(VisitPlan plan, const Visitor& visitor, LevelCache& levels)
      : plan_(std::move(plan)), visitor_(visitor), companions_(loop_, levels) {}
  Status start_server();
  void let_in_known_guests();
  bool try_spare_room();
  [[nodiscard]] RoomEntrance entrance() const;
  std::optional<Error> update_company();
  void part_company();

  VisitPlan plan_;
  const Visitor& visitor_;
  std::shared_ptr<PausableClock> clock_ = std::make_shared<PausableClock>();
  EventLoop loop_{clock_};
  std::unique_ptr<LocalServer> server_;
  std::optional<PortMapping> mapping_;
  std::string own_host_;  // This machine's address on its network, while hosting.
  std::optional<OnlineClient> client_;
  Companions companions_;
  RoomBots bots_;
  std::string room_password_;
  std::optional<MatchId> restarted_from_;
  std::optional<GuestList> guests_;  // Only while hosting.
  bool wants_a_room_ = false;
  bool has_readied_ = false;
  bool has_uploaded_ = false;
  bool has_told_of_reach_ = false;
};

}  // namespace tutti
