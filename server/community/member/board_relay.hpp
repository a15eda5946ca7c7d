#pragma once

#include "protocol/session/hub.hpp"
#include "server/community/member/centre_line.hpp"
#include "server/host/store_thread.hpp"

namespace tutti {

// Answers players' questions about the boards with what the centre says.
class BoardRelay {
 public:
  // An answer is given again for this long, and so is the news that the centre is away.
  static constexpr Duration kCacheTime = std::chrono::seconds{2};
  static constexpr std::size_t kMaxCached = 256;

  // `hub` and `line` must outlive it.
  BoardRelay(EventLoop& loop, const std::filesystem::path& data_dir, Hub& hub, CentreLine& line)
      : hub_(hub), line_(line), thread_(loop, data_dir, Hub::kMaxLookUps) {}

  void look_up(PeerId asker, const PublicKey& key, const RecordsQuery& query);
  // A player who has just been told their rank must find it on the board.
  void forget_answers() { is_cache_stale_ = true; }

 private:
  struct CachedAnswer {
    RecordsAnswer answer;
    Instant good_until;
  };

  Result<RecordsAnswer> cached_answer(const PublicKey& key, const RecordsQuery& query);
  Result<RecordsAnswer> ask_centre(const RelayedQuestion& question);

  Hub& hub_;
  CentreLine& line_;
  std::atomic<bool> is_cache_stale_ = false;
  // Only the thread touches these two.
  std::map<std::pair<PublicKey, Bytes>, CachedAnswer> cache_;
  Instant away_until_;
  StoreThread thread_;
};

}  // namespace tutti
