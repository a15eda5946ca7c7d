#pragma once

#include <functional>
#include <future>
#include <map>

#include "server/records/ingest.hpp"
#include "shared/replay/verify.hpp"

namespace tutti {

struct Arrival {
  enum class Kind : std::uint8_t {
    own_file,
    rebuilt_file,  // It is played again even if the database lists it.
    upload,        // It needs a key that is trusted now; a file may have a withdrawn one.
  };
  Kind kind = Kind::own_file;
  ByteView bytes;
  std::string file_name;  // In DATA/replays. An upload has none yet.
  Publish publish = Publish::no;
};

struct SignedReplay;

// Judges replays and records the good ones. It keeps the latest few levels baked.
class ReplayIntake {
 public:
  explicit ReplayIntake(Store& store, ShouldStop should_stop = {})
      : store_(store), should_stop_(std::move(should_stop)) {}

  // It leaves the placings out.
  Result<Ingested> take(const Arrival& arrival) { return begin(arrival, std::launch::deferred)(); }

  // Does the same in two steps. With `async`, the match is played on another thread meanwhile.
  // The function that it gives records the match, and the arrival's bytes must outlive that.
  using Conclusion = std::function<Result<Ingested>()>;
  [[nodiscard]] Conclusion begin(const Arrival& arrival, std::launch launch);

 private:
  Conclusion begin_verifying(const Arrival& arrival, const SignedReplay& claim, std::launch launch);
  Result<std::shared_ptr<const BakedLevel>> archived_level(const LevelId& id);

  Store& store_;
  ShouldStop should_stop_;
  std::map<LevelId, std::shared_ptr<const BakedLevel>> baked_;
};

}  // namespace tutti
