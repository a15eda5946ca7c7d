#pragma once

#include "shared/bot/bot.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {

// A match among bots, with no server and no clock. It writes the same log that a server would.
class OfflineMatch {
 public:
  // `bots` is by slot, as `header.players` is. The match is ended once it has run `time_limit`.
  OfflineMatch(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked,
               std::vector<std::unique_ptr<Bot>> bots, TickCount time_limit);

  // The match must not be finished.
  void step();

  [[nodiscard]] const Match& match() const { return playback_.match(); }
  [[nodiscard]] MatchResult result();
  [[nodiscard]] bool ran_out_of_time() const { return ran_out_of_time_; }
  // The bytes of the replay since the last call. Once the match is finished they complete the file.
  [[nodiscard]] Bytes take_replay() { return writer_.take_bytes(); }

 private:
  void log(const LogRecord& record);

  Playback playback_;
  ReplayWriter writer_;
  std::vector<std::unique_ptr<Bot>> bots_;
  Tick end_;
  bool ran_out_of_time_ = false;
};

// A coop match that nobody can beat rewinds for ever. This allows five times the level's duration
// and a minute more.
[[nodiscard]] TickCount default_time_limit(const Level& level, const MatchOptions& options);

}  // namespace tutti
