#include "client/screens/level_loader.hpp"

#include "shared/builtin/builtin.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/level_io/level_source.hpp"
#include "shared/level_io/load.hpp"

namespace tutti {
namespace {

Result<ReadyLevel> load_ready_level(const LevelLoader::Source& source) {
  Result<LoadedLevel> loaded = std::visit(
      Overloaded{[](const BuiltinName& builtin) -> Result<LoadedLevel> {
                   return builtin_level(builtin.name).value();
                 },
                 [](const std::filesystem::path& path) { return load_level(path); },
                 [](const DownloadedLevel& kept) {
                   return find_level(kept.id, {.folders = {kept.folder}, .wants_media = true});
                 }},
      source);
  if (!loaded) return loaded.error();
  return make_ready(*std::move(loaded));
}

}  // namespace

const Result<ReadyLevel>* LevelLoader::fetch(const Source& source) {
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
  std::erase_if(
      kept_, [](const auto& entry) { return !std::holds_alternative<BuiltinName>(entry.first); });
}

}  // namespace tutti
