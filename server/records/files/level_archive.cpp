#include "server/records/level_archive.hpp"

#include <algorithm>

#include "server/records/disk_reserve.hpp"
#include "shared/level_io/packed_store.hpp"
#include "shared/system/files.hpp"

namespace tutti {

std::filesystem::path archived_level_path(const std::filesystem::path& data_dir,
                                          const LevelId& id) {
  return packed_level_path(data_dir / kLevelArchive, id);
}

Status archive_level(const std::filesystem::path& data_dir, const LevelId& id, ByteView packed) {
  const std::filesystem::path file = archived_level_path(data_dir, id);
  // Another release may have packed the same level into other bytes.
  const Result<Bytes> stored = read_file(file, packed.size());
  if ((stored && std::ranges::equal(*stored, packed)) || load_archived_level(data_dir, id)) {
    std::error_code fault;
    std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), fault);
    if (!fault) return Ok{};
  }
  if (Status room = check_room_for(file, packed.size()); !room) return room;
  return write_file(file, packed);
}

Result<LoadedLevel> load_archived_level(const std::filesystem::path& data_dir, const LevelId& id) {
  return read_packed_level(data_dir / kLevelArchive, id);
}

}  // namespace tutti
