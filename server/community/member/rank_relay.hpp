#pragma once

#include "server/community/member/board_relay.hpp"
#include "server/community/member/check_ins.hpp"

namespace tutti {

// Tells the players of a match their ranks at the centre, once the match has been published. If
// that takes long, it first tells them why they have none yet.
class RankRelay {
 public:
  static constexpr Duration kPatience = std::chrono::seconds{10};
  // Past these, players who have been told to wait are told no more.
  static constexpr Duration kLongestWait = std::chrono::minutes{10};
  static constexpr std::size_t kMaxAwaited = 1024;

  // All that is passed by reference must outlive it.
  RankRelay(EventLoop& loop, Server& server, CentreLine& line, const CheckIns& check_ins,
            BoardRelay& boards)
      : hub_(server.hub()),
        line_(line),
        check_ins_(check_ins),
        boards_(boards),
        thread_(loop, server.settings().data_dir, 1) {}

  void await(const MatchId& match, const std::vector<PlayerInfo>& players);
  // Call it a few times a second.
  void advance();
  // Whether anyone has been told nothing yet.
  [[nodiscard]] bool is_busy() const;

 private:
  struct Awaited {
    std::vector<PublicKey> players;  // By slot.
    Instant since;
    bool was_put_off = false;
  };

  struct News {
    MatchId match;
    bool has_failed = false;
    std::optional<ForPlayers> ranks;  // It is empty if the centre has refused the match.
  };

  Result<std::vector<News>> gather_news(Store& store, const std::vector<MatchId>& matches);
  void take(const News& news);
  void put_off(const MatchId& match, Awaited& awaited);

  Hub& hub_;
  CentreLine& line_;
  const CheckIns& check_ins_;
  BoardRelay& boards_;
  std::map<MatchId, Awaited> awaited_;
  StoreThread thread_;
};

}  // namespace tutti
