#include "server/records/ingest.hpp"

#include <deque>
#include <thread>

#include <fmt/format.h>

#include "server/records/boards/entries.hpp"
#include "server/records/boards/intake.hpp"
#include "server/records/decision_file.hpp"
#include "server/records/files/replay_files.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/replay_reader.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr std::string_view kPublishingMark = "publishes";

Result<Ingested> with_placings(Store& store, Result<Ingested> ingested) {
  if (!ingested || !ingested->accepted()) return ingested;
  Result<std::vector<Placing>> placings = placings_of(store, ingested->match);
  if (!placings) return placings.error();
  ingested->placings = *std::move(placings);
  return ingested;
}

struct ScannedFile {
  Arrival arrival;
  Result<Bytes> bytes;
  ReplayIntake::Conclusion conclude;  // It comes after the bytes, which it may still be reading.
};

// One bad file never stops a scan; a failing database does.
Status conclude_file(Store& store, const ScannedFile& file, ScanReport& report) {
  const auto& [arrival, bytes, conclude] = file;
  const auto refuse = [&](std::string_view why) {
    report.refused.push_back(fmt::format("{}: {}", printable(file.arrival.file_name), why));
  };
  if (!bytes) {
    refuse(bytes.error().message);
    return Ok{};
  }
  const Result<Ingested> taken = conclude();
  if (!taken && taken.error().kind == ErrorKind::unreadable) return taken.error();
  if (taken && taken->accepted()) {
    report.recorded += taken->intake == Intake::recorded ? 1 : 0;
    return Ok{};
  }
  if (!taken && taken.error().kind == ErrorKind::unsupported) {
    refuse(taken.error().message + "; the file and its records are left as they are");
    return Ok{};
  }
  const bool is_listed = arrival.kind == Arrival::Kind::rebuilt_file;
  if (!is_listed && is_cut_short(*bytes)) {
    ++report.unfinished;
    return Ok{};
  }
  refuse(taken ? taken->reason : taken.error().message);
  return is_listed ? forget_listed_file(store, arrival.file_name) : Ok{};
}

// It plays `jobs` matches at once, and records them in order.
Result<ScanReport> scan_replays(Store& store, Arrival::Kind kind, Publish publish, std::size_t jobs,
                                const ScanProgress& progress, const ShouldStop& should_stop = {}) {
  const Result<ReplayFiles> files = survey_replay_files(store);
  if (!files) return files.error();
  std::vector<std::string> names;
  if (kind == Arrival::Kind::rebuilt_file) names = files->listed;
  const std::size_t listed = names.size();
  names.insert(names.end(), files->unlisted.begin(), files->unlisted.end());

  ScanReport report{.missing = files->forgotten};
  ReplayIntake intake{store, should_stop};
  std::deque<ScannedFile> begun;
  for (std::size_t index = 0, next = 0; index < names.size(); ++index) {
    if (progress && !progress(static_cast<double>(index) / static_cast<double>(names.size())))
      break;
    for (; next < names.size() && begun.size() < jobs; ++next) {
      ScannedFile& file = begun.emplace_back(
          ScannedFile{{.kind = next < listed ? kind : Arrival::Kind::own_file,
                       .file_name = names[next],
                       .publish = publish},
                      read_file(store.replays_dir() / names[next], kMaxReplayBytes)});
      if (!file.bytes) continue;
      file.arrival.bytes = *file.bytes;
      file.conclude =
          intake.begin(file.arrival, jobs > 1 ? std::launch::async : std::launch::deferred);
    }
    const Status concluded = conclude_file(store, begun.front(), report);
    if (!concluded) return concluded.error();
    begun.pop_front();
  }
  return report;
}

Status redraw_boards(Database& database) {
  const auto boards = database.read([&]() -> Result<std::vector<std::string>> {
    return database.column<std::string>("SELECT id FROM boards");
  });
  if (!boards) return boards.error();
  for (const std::string& board : *boards) {
    Status redrawn = database.write([&]() -> Status {
      database.run("DELETE FROM entries WHERE board = ?", board);
      database.run("DELETE FROM tallies WHERE board = ?", board);
      database.run("UPDATE boards SET size = 0 WHERE id = ?", board);
      refresh_entries(database, RunsOf::board, board);
      return Ok{};
    });
    if (!redrawn) return redrawn;
  }
  return Ok{};
}

}  // namespace

Result<Ingested> ingest_replay(Store& store, const std::filesystem::path& file, Publish publish,
                               const ShouldStop& should_stop) {
  const Result<Bytes> bytes = read_file(store.replays_dir() / file.filename(), kMaxReplayBytes);
  if (!bytes) return bytes.error();
  const Arrival arrival{Arrival::Kind::own_file, *bytes, file.filename().string(), publish};
  return with_placings(store, ReplayIntake{store, should_stop}.take(arrival));
}

Result<Ingested> ingest_published(Store& store, ByteView upload) {
  return with_placings(store, ReplayIntake{store}.take({Arrival::Kind::upload, upload}));
}

Result<ScanReport> catch_up(Store& store, Publish publish, const ShouldStop& should_stop) {
  const auto goes_on = [&](double /*share*/) { return !should_stop || !should_stop(); };
  return scan_replays(store, Arrival::Kind::own_file, publish, 1, goes_on, should_stop);
}

Status note_publishing(const std::filesystem::path& data_dir, Publish publish) {
  if (publish == Publish::yes) return write_file(data_dir / kPublishingMark, {});
  std::error_code ignored;
  std::filesystem::remove(data_dir / kPublishingMark, ignored);
  return Ok{};
}

Result<ScanReport> rebuild(Store& store, const ScanProgress& progress) {
  if (const Status reconciled = reconcile_decisions(store); !reconciled) return reconciled.error();
  std::error_code ignored;
  const bool publishes = std::filesystem::exists(store.data_dir() / kPublishingMark, ignored);
  // One more than the cores keeps them all busy while a match is written.
  const std::size_t jobs = std::thread::hardware_concurrency() + 1;
  Result<ScanReport> report = scan_replays(store, Arrival::Kind::rebuilt_file,
                                           publishes ? Publish::yes : Publish::no, jobs, progress);
  if (!report) return report;
  if (const Status redrawn = redraw_boards(database_of(store)); !redrawn) return redrawn.error();
  return report;
}

}  // namespace tutti
