#pragma once

#include <functional>
#include <vector>

#include "server/records/database/database.hpp"
#include "server/records/records.hpp"
#include "shared/replay/verify.hpp"
#include "shared/review/signature_matcher.hpp"
#include "shared/review/sketch.hpp"

namespace tutti {

// Compares each person's run with the others of its match, and with the latest and the best runs
// that were recorded on its level before it. An index holds a sketch of each, so only the few that
// look alike are read and compared in full.
class CopySearch {
 public:
  static constexpr int kComparedRuns = 2000;  // It takes as many of the latest as of the best.
  static constexpr std::size_t kMostSuspects = 32;

  // `found` must outlive it.
  explicit CopySearch(const Verification& found);

  // It belongs inside a transaction. A later call looks only at what was recorded since, so the
  // bulk of the work can be done before the database is locked for writing.
  void look_through(Database& database);
  [[nodiscard]] std::vector<ReviewFlag> flags() const;

 private:
  struct Suspect {
    double likeness = 0;
    std::int64_t run = 0;  // Its row, or its slot if it is of this match.
  };
  struct Person {
    Slot slot;

    std::vector<Suspect> suspects;
    double most_alike = 0;
    RunId nearest;
  };

  struct EarlierRun {
    RunId id;
    PublicKey player;
    Bytes signature;
  };

  void note_suspects(std::int64_t run, ByteView sketch);
  // Compares each person's likeliest that are another player's, and forgets them all.
  void compare_suspects(const std::function<EarlierRun(std::int64_t)>& read);
  void compare(Person& person, const SignatureMatcher& matcher, const EarlierRun& run) const;

  const Verification& found_;
  std::vector<Person> people_;
  SketchScreen screen_;  // It has the people's runs, in their order.
  std::int64_t seen_until_ = 0;
};

}  // namespace tutti
