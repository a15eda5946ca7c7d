#include "server/ctl/matches/level_shelf.hpp"

#include <fmt/format.h>

#include "server/records/level_archive.hpp"
#include "shared/level_io/level_source.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxShelvedLevels = 32;

}  // namespace

Result<std::shared_ptr<const BakedLevel>> LevelShelf::find(
    const LevelId& id, std::span<const std::filesystem::path> data_dirs) {
  const std::scoped_lock lock{mutex_};
  const std::pair key{id, data_dirs.empty() ? std::filesystem::path{} : data_dirs.front()};
  if (const auto known = baked_.find(key); known != baked_.end()) return known->second;
  const Result<LoadedLevel> loaded = load(id, data_dirs);
  if (!loaded) return loaded.error();
  if (baked_.size() == kMaxShelvedLevels) baked_.clear();
  return baked_[key] = std::make_shared<const BakedLevel>(loaded->level);
}

Result<LoadedLevel> LevelShelf::load(const LevelId& id,
                                     std::span<const std::filesystem::path> data_dirs) {
  LevelSearch search{given_};
  for (const std::filesystem::path& data_dir : data_dirs)
    search.folders.push_back(data_dir / kLevelArchive);
  Result<LoadedLevel> found = find_level(id, search);
  if (found) return found;
  Error hint = found.error();
  if (hint.kind == ErrorKind::unreadable) {
    hint = {given_ ? "--level has the id " + given_->id.hex() : "give --level or --data"};
  }
  return Error{fmt::format("level {} is not at hand; {}", id.hex(), hint.message), hint.kind};
}

}  // namespace tutti
