#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "protocol/session/ready_level.hpp"

namespace tutti {

// The levels that a client has, by id. Copies of one level differ in whether they have its song and
// images, and the fullest always wins. Sessions on one thread may share it.
//
// Reading, unpacking and baking a level can take seconds, so each is a job that `collect` ends.
class LevelCache {
 public:
  static constexpr std::size_t kMaxInMemory = 8;

  // It may do the work on another thread, but only one piece at a time.
  using Worker = std::function<void(std::function<void()>)>;
  struct Job;
  using Ticket = std::shared_ptr<const Job>;
  using Found = Result<std::optional<ReadyLevel>>;

  // Without a storage it knows only what it is given, and nothing outlasts it. Without a worker,
  // each job is done at once.
  explicit LevelCache(std::shared_ptr<LevelStorage> storage = {}, Worker worker = {})
      : storage_(std::move(storage)), worker_(std::move(worker)) {}

  void add(ReadyLevel level);
  // Bakes the level only if it is not in memory yet. Gives the fullest copy that is.
  ReadyLevel add_copy(LoadedLevel copy);

  // Looks for the fullest copy, which may still lack its media.
  [[nodiscard]] Ticket find(const LevelId& id, bool wants_media);
  // Fails if it is not the level asked for. Finds the fullest copy, which may be another.
  [[nodiscard]] Ticket add_download(const LevelId& id, bool wants_media, Bytes packed);
  // Gives nothing while the job runs.
  [[nodiscard]] std::optional<Found> collect(const Ticket& ticket);

 private:
  [[nodiscard]] std::optional<ReadyLevel> in_memory(const LevelId& id) const;
  Ticket begin_job(const LevelId& id, bool wants_media, std::optional<Bytes> packed);

  std::shared_ptr<LevelStorage> storage_;
  Worker worker_;
  std::deque<ReadyLevel> recent_;  // The newest first.
};

}  // namespace tutti
