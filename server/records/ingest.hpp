#pragma once

#include <functional>

#include "server/records/queries.hpp"

// From replay files to the boards. Each of these plays matches again, which takes a core for a
// while, but holds the database only for the moment of writing.
namespace tutti {

enum class Intake : std::uint8_t {
  recorded,
  duplicate,  // The match had been counted already.
  untrusted,  // It is not signed by a key that we trust.
  invalid,    // It does not verify, is cut short, borrows a match's id, or is a private upload.
};

struct Ingested {
  Intake intake = Intake::invalid;
  std::string reason;  // Why the replay was refused.
  MatchId match;
  std::vector<Placing> placings;  // By slot, unless it was refused.
  bool queue_was_full = false;    // It should have been queued for publishing, and was not.

  [[nodiscard]] bool accepted() const { return intake <= Intake::duplicate; }
};

// Whether a newly recorded match also enters the publish queue. A private one never does.
enum class Publish : std::uint8_t { no, yes };

// It is asked before every tick. A match that it stops is left for a later `catch_up`.
using ShouldStop = std::function<bool()>;

// `file` lies in DATA/replays, and its level in the archive.
Result<Ingested> ingest_replay(Store& store, const std::filesystem::path& file,
                               Publish publish = Publish::no, const ShouldStop& should_stop = {});

// Takes a bundle from another server, or a bare replay whose level is archived here. The level is
// not even unpacked unless a trusted key signed the replay, and nothing that is refused is kept.
// What comes from a newer version gives an Error of kind `unsupported`.
Result<Ingested> ingest_published(Store& store, ByteView upload);

struct ScanReport {
  int recorded = 0;
  int missing = 0;                   // Files that the database listed, but that are gone.
  std::vector<std::string> refused;  // "FILE: why", for complete replays only.
  int unfinished = 0;                // Cut short, or still being written.
};

// Hears the share that is done before each file, and stops the scan by giving false.
using ScanProgress = std::function<bool(double share)>;

// Ingests the files that the database lacks. Matches may run meanwhile.
Result<ScanReport> catch_up(Store& store, Publish publish = Publish::no,
                            const ShouldStop& should_stop = {});

// Verifies every file again, on every core, and replaces its records one match at a time, so a
// server may run meanwhile. Decisions stay. So do matches that have no file, as history, and the
// records of files that are too new to be read.
Result<ScanReport> rebuild(Store& store, const ScanProgress& progress = {});

// Tells later rebuilds whether to queue the matches that they are the first to record.
Status note_publishing(const std::filesystem::path& data_dir, Publish publish);

}  // namespace tutti
