#include "shared/level_io/packed_store.hpp"

#include "shared/level/limits.hpp"
#include "shared/packed/packed.hpp"
#include "shared/system/files.hpp"

namespace tutti {

std::filesystem::path packed_level_path(const std::filesystem::path& folder, const LevelId& id) {
  return folder / (id.hex() + ".tuttilevel");
}

Result<LoadedLevel> read_packed_level(const std::filesystem::path& folder, const LevelId& id) {
  const std::filesystem::path file = packed_level_path(folder, id);
  const Result<Bytes> packed = read_file(file, kMaxLevelWithMediaBytes);
  if (!packed) return packed.error();
  Result<LoadedLevel> loaded = unpack_level(*packed, kMaxLevelWithMediaBytes);
  if (!loaded) return Error{file.string() + ": " + loaded.error().message, loaded.error().kind};
  if (loaded->id != id) return Error{file.string() + " holds another level than its name says"};
  return loaded;
}

Status keep_packed_level(const std::filesystem::path& folder, const LoadedLevel& level,
                         ByteView packed) {
  const Result<LoadedLevel> kept = read_packed_level(folder, level.id);
  if (kept && kept->media->size() >= level.media->size()) return Ok{};
  const std::filesystem::path file = packed_level_path(folder, level.id);
  if (!packed.empty()) return write_file(file, packed);
  return write_file(file, pack_level(*level.level, *level.media));
}

}  // namespace tutti
