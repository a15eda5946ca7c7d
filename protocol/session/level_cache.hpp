#pragma once

#include <deque>

#include "protocol/session/ready_level.hpp"

namespace tutti {

// The levels that a client has, by id. Copies of one level differ in whether they have its song and
// images, and the fullest always wins. Sessions on one thread may share it.
class LevelCache {
 public:
  static constexpr std::size_t kMaxInMemory = 8;

  // Without a storage it knows only what it is given, and nothing outlasts it.
  explicit LevelCache(std::shared_ptr<LevelStorage> storage = {}) : storage_(std::move(storage)) {}

  [[nodiscard]] std::optional<ReadyLevel> find(const LevelId& id);
  void add(ReadyLevel level);
  // Bakes the level only if it is not in memory yet. Gives the fullest copy that is.
  ReadyLevel add_copy(LoadedLevel copy);
  // Refuses a level that is not the one asked for. Gives the fullest copy, which may be another.
  Result<ReadyLevel> add_download(const LevelId& id, ByteView packed);

 private:
  [[nodiscard]] std::deque<ReadyLevel>::iterator in_memory(const LevelId& id);

  std::shared_ptr<LevelStorage> storage_;
  std::deque<ReadyLevel> recent_;  // The newest first.
};

}  // namespace tutti
