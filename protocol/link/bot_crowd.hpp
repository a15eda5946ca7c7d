#pragma once

#include "protocol/link/online_client.hpp"
#include "protocol/session/bot_player.hpp"

namespace tutti {

struct BotCrowdOptions {
  HostPort server;
  std::optional<PublicKey> server_key;
  std::optional<std::string> server_password;  // If it is not the room's.
  int count = 1;
  int rooms = 1;  // With more than one, their names end in -1, -2 and so on.
  JoinRoom join;
  std::string name_prefix = "bot";
  std::size_t first_number = 1;  // Each bot's number ends its name, and sets its temperament.
  std::function<KeyPair()> make_key = KeyPair::generate;
  BotStyle style = BotStyle::dodge;
  bool is_load_test = false;
  // They ready whenever a person does, match after match. Otherwise they ready once all have
  // joined, and play one match.
  bool follows_people = false;
  // Told of that one match, once for each bot.
  std::function<void(std::size_t bot, const JoinedMatch&)> on_match_over;
  // Told what the server announces to each room, by the first bot there.
  std::function<void(const std::string&)> on_announcement;
};

// Real clients, each with a fresh key, that bots steer. They run for as long as their loop does.
class BotCrowd {
 public:
  struct Bot {
    std::string name;
    std::string room;
    std::unique_ptr<OnlineClient> client;
    ReadyButton ready;
    std::optional<MatchId> played;  // Its one match, once that is over and it has left the room.
    Instant awaits_rank_until;
    bool is_done = false;  // It has hung up.

    [[nodiscard]] const RunRank* rank() const {
      return played ? client->session().rank_in(*played) : nullptr;
    }
  };

  BotCrowd(EventLoop& loop, BotCrowdOptions options);

  [[nodiscard]] LevelCache& levels() { return levels_; }
  [[nodiscard]] const std::vector<Bot>& bots() const { return bots_; }
  [[nodiscard]] bool have_all_joined() const { return have_all_joined_; }
  [[nodiscard]] bool are_all_done() const;
  // Why the first bot that failed cannot go on.
  [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

  // They leave their rooms and hang up.
  void leave();
  [[nodiscard]] bool have_all_left() const;

 private:
  void update();
  void connect_more();
  void play(std::size_t index, Instant now);
  [[nodiscard]] bool should_ready(const ClientSession& session) const;

  EventLoop& loop_;
  BotCrowdOptions options_;
  LevelCache levels_;
  std::vector<Bot> bots_;
  Timer timer_;
  std::size_t turn_ = 0;
  Instant next_turn_at_;
  bool have_all_joined_ = false;
  std::optional<Error> failure_;
};

}  // namespace tutti
