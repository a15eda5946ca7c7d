#include "server/records/files/replay_files.hpp"

#include <set>

#include "server/records/boards/entries.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/folders.hpp"

namespace tutti {

Status forget_listed_file(Store& store, std::string_view name) {
  return database_of(store).write([&]() -> Status {
    forget_replay_file(database_of(store), name, FileFate::missing);
    return Ok{};
  });
}

Result<ReplayFiles> survey_replay_files(Store& store) {
  Database& database = database_of(store);
  // The database is read first: a file is written before it is listed.
  const auto names = database.read([&]() -> Result<std::vector<std::string>> {
    return database.column<std::string>("SELECT file FROM replays WHERE file NOT NULL");
  });
  if (!names) return names.error();
  const Result<std::vector<std::filesystem::path>> present = files_in(store.replays_dir());
  if (!present) return present.error();

  ReplayFiles files;
  std::set<std::string> unseen{names->begin(), names->end()};
  for (const std::filesystem::path& file : *present) {
    if (unseen.erase(file.filename().string()) > 0) {
      files.listed.push_back(file.filename().string());
    } else if (file.extension() == kReplayExtension) {
      files.unlisted.push_back(file.filename().string());
    }
  }
  for (const std::string& name : unseen) {
    if (const Status forgotten = forget_listed_file(store, name); !forgotten) {
      return forgotten.error();
    }
    ++files.forgotten;
  }
  return files;
}

}  // namespace tutti
