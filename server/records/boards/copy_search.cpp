#include "server/records/boards/copy_search.hpp"

#include <algorithm>
#include <utility>

namespace tutti {

CopySearch::CopySearch(const Verification& found) : found_(found) {
  for (std::size_t index = 0; index < found.players.size(); ++index) {
    if (found.players[index].bot) continue;
    people_.push_back({{static_cast<std::uint16_t>(index)}});
    screen_.add(found.signatures[index]);
  }
  for (std::size_t index = 0; index < found.players.size(); ++index) {
    note_suspects(static_cast<std::int64_t>(index), sketch_of(found.signatures[index]));
  }
  compare_suspects([&](std::int64_t slot) {
    return EarlierRun{{found.header->id, {static_cast<std::uint16_t>(slot)}},
                      found.players[slot].key,
                      encode_signature(found.signatures[slot])};
  });
}

void CopySearch::look_through(Database& database) {
  if (people_.empty()) return;
  const MatchHeader& header = *found_.header;
  // In a rebuild the match is there already, and so are runs that came after it.
  const std::int64_t before =
      database.value<std::int64_t>("SELECT min(id) FROM runs WHERE match_id = ?", header.id)
          .value_or(*database.value<std::int64_t>("SELECT ifnull(max(id), 0) + 1 FROM runs"));
  const std::int64_t first = std::exchange(seen_until_, before);

  std::int64_t oldest = before;
  int latest = 0;
  for (Statement row = database.query("SELECT id, sketch FROM runs INDEXED BY latest_sketches "
                                      "WHERE level = ? AND sketch NOT NULL "
                                      "AND id >= ? AND id < ? ORDER BY id DESC LIMIT ?",
                                      header.level, first, before, kComparedRuns);
       row.step(); ++latest) {
    oldest = row.take<std::int64_t>();
    note_suspects(oldest, row.take<ByteView>());
  }
  if (latest == kComparedRuns) {
    for (Statement row = database.query("SELECT id, sketch FROM runs INDEXED BY best_sketches "
                                        "WHERE level = ? AND sketch NOT NULL "
                                        "AND id < ? ORDER BY sort_key LIMIT ?",
                                        header.level, before, kComparedRuns);
         row.step();) {
      const auto run = row.take<std::int64_t>();
      if (run < oldest) note_suspects(run, row.take<ByteView>());
    }
  }

  const auto read_run = [&](std::int64_t run) {
    Statement row = database.query(
        "SELECT match_id, slot, player, input_signature FROM runs WHERE id = ?", run);
    row.step();
    return EarlierRun{{row.take<MatchId>(), {row.take<std::uint16_t>()}},
                      row.take<PublicKey>(),
                      row.take<Bytes>()};
  };
  compare_suspects(read_run);
}

void CopySearch::note_suspects(std::int64_t run, ByteView sketch) {
  for (const auto& [person, share] : screen_.runs_like(sketch))
    people_[person].suspects.push_back({share, run});
}

void CopySearch::compare_suspects(const std::function<EarlierRun(std::int64_t)>& read) {
  for (Person& person : people_) {
    if (person.suspects.empty()) continue;
    const SignatureMatcher matcher{found_.signatures[person.slot.index]};
    std::vector<Suspect> suspects = std::exchange(person.suspects, {});
    std::ranges::sort(suspects, {},
                      [](const Suspect& one) { return std::pair{-one.likeness, one.run}; });
    std::size_t compared = 0;
    for (const Suspect& suspect : suspects) {
      const EarlierRun run = read(suspect.run);
      if (run.player == found_.players[person.slot.index].key) continue;
      compare(person, matcher, run);
      if (++compared == kMostSuspects) break;
    }
  }
}

void CopySearch::compare(Person& person, const SignatureMatcher& matcher,
                         const EarlierRun& run) const {
  const Result<InputSignature> signature = decode_signature(run.signature);
  const double alike = signature ? matcher.similarity_to(*signature) : 0;
  // A tie goes to the run of an earlier match, which is more likely the original.
  const MatchId& own = found_.header->id;
  const bool is_earlier = person.nearest.match == own && run.id.match != own;
  if (alike < person.most_alike || (alike == person.most_alike && !is_earlier)) return;
  person.most_alike = alike;
  person.nearest = run.id;
}

std::vector<ReviewFlag> CopySearch::flags() const {
  std::vector<ReviewFlag> flags;
  for (const Person& person : people_) {
    if (auto flag =
            near_copy_flag(person.slot, person.most_alike, "run " + person.nearest.text())) {
      flags.push_back(*std::move(flag));
    }
  }
  return flags;
}

}  // namespace tutti
