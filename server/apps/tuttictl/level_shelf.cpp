#include "server/apps/tuttictl/level_shelf.hpp"

#include <fmt/core.h>

#include "server/store/level_archive.hpp"
#include "shared/levels/builtin.hpp"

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
  if (given_ && given_->id == id) return *given_;
  Error hint{given_ ? "--level has the id " + given_->id.hex() : "give --level or --data"};
  for (const std::filesystem::path& data_dir : data_dirs) {
    Result<LoadedLevel> archived = load_archived_level(data_dir, id);
    if (archived) return archived;
    if (archived.error().kind != ErrorKind::unreadable) hint = archived.error();
  }
  if (builtins_.empty()) {
    for (const std::string& name : builtin_level_names()) builtins_.push_back(*builtin_level(name));
  }
  const auto builtin = std::ranges::find(builtins_, id, &LoadedLevel::id);
  if (builtin != builtins_.end()) return *builtin;
  return Error{fmt::format("level {} is not at hand; {}", id.hex(), hint.message), hint.kind};
}

}  // namespace tutti
