#include "server/store/level_archive.hpp"

#include "shared/core/files.hpp"
#include "shared/level_io/packed_store.hpp"

namespace tutti {

std::filesystem::path archived_level_path(const std::filesystem::path& data_dir,
                                          const LevelId& id) {
  return packed_level_path(data_dir / "levels", id);
}

Status archive_level(const std::filesystem::path& data_dir, const LevelId& id, ByteView packed) {
  const std::filesystem::path file = archived_level_path(data_dir, id);
  std::error_code ignored;
  if (std::filesystem::exists(file, ignored)) return Ok{};
  return write_file(file, packed);
}

Result<LoadedLevel> load_archived_level(const std::filesystem::path& data_dir, const LevelId& id) {
  return read_packed_level(data_dir / "levels", id);
}

}  // namespace tutti
