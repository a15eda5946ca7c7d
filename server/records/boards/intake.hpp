#pragma once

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
  explicit ReplayIntake(Store& store) : store_(store) {}

  // It leaves the placings out.
  Result<Ingested> take(const Arrival& arrival);

 private:
  Result<Ingested> verify_and_record(const Arrival& arrival, const SignedReplay& claim);
  Result<std::shared_ptr<const BakedLevel>> archived_level(const LevelId& id);

  Store& store_;
  std::map<LevelId, std::shared_ptr<const BakedLevel>> baked_;
};

}  // namespace tutti
