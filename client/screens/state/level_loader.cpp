#include "client/screens/state/level_loader.hpp"

#include "shared/levels/builtin.hpp"

namespace tutti {
namespace {

Result<ReadyLevel> load_ready_level(const std::string& source) {
  if (std::optional<LoadedLevel> builtin = builtin_level(source))
    return make_ready(*std::move(builtin));
  Result<LoadedLevel> loaded = load_level(source);
  if (!loaded) return loaded.error();
  return make_ready(*std::move(loaded));
}

}  // namespace

const Result<ReadyLevel>* LevelLoader::fetch(const std::string& source) {
  if (work_.valid() && work_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
    kept_.emplace_back(loading_, work_.get());
    if (kept_.size() > kMaxKept) kept_.pop_front();
  }
  for (const auto& [name, level] : kept_) {
    if (name == source) return &level;
  }
  if (!work_.valid()) {
    loading_ = source;
    work_ = std::async(std::launch::async, load_ready_level, source);
  }
  return nullptr;
}

void LevelLoader::forget_files() {
  const std::vector<std::string> builtins = builtin_level_names();
  std::erase_if(kept_,
                [&](const auto& entry) { return std::ranges::count(builtins, entry.first) == 0; });
}

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder) {
  std::vector<FolderEntry> entries;
  std::error_code fault;
  for (std::filesystem::directory_iterator at{folder, fault};
       !fault && at != end(at) && entries.size() < kMaxFolderEntries; at.increment(fault)) {
    std::error_code ignored;
    if (!at->path().filename().string().starts_with('.'))
      entries.push_back({at->path(), at->is_directory(ignored)});
  }
  std::ranges::sort(entries, {}, &FolderEntry::path);
  return entries;
}

}  // namespace tutti
