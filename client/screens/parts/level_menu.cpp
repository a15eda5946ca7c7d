#include "client/screens/parts/level_menu.hpp"

#include "client/screens/parts/standings_table.hpp"
#include "shared/bot/difficulty.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"

namespace tutti {
namespace {

// The latest first.
std::vector<LevelId> downloads_in(const std::filesystem::path& folder) {
  std::vector<std::pair<std::filesystem::file_time_type, LevelId>> found;
  for (const FolderEntry& entry : list_folder(folder)) {
    std::error_code ignored;
    if (const std::optional<LevelId> id = LevelId::parse(entry.path.stem().string()))
      found.emplace_back(std::filesystem::last_write_time(entry.path, ignored), *id);
  }
  std::ranges::sort(found, std::greater{});
  std::vector<LevelId> ids;
  for (const auto& [time, id] :
       std::span{found}.first(std::min(found.size(), LevelMenu::kMaxDownloads)))
    ids.push_back(id);
  return ids;
}

}  // namespace

std::string difficulty_in_words(int difficulty) {
  constexpr std::array<std::string_view, kMaxDifficulty> kWords{"Gentle", "Easy", "Medium", "Hard",
                                                                "Fierce"};
  std::string pips;
  for (int pip = 1; pip <= kMaxDifficulty; ++pip) pips += pip <= difficulty ? "●" : "○";
  return fmt::format("{}  {}", pips, kWords.at(difficulty - 1));
}

LevelMenu::LevelMenu(Context& context) : context_(context) {
  context.levels.forget_files();
  for (const std::string& name : builtin_level_names())
    entries_.push_back({BuiltinName{name}, capitalised(name)});
  for (const FolderEntry& entry : list_folder(context.files.own_levels))
    entries_.push_back({entry.path, printable(entry.path.filename().string())});
  for (const LevelId& id : downloads_in(context.files.level_cache))
    entries_.push_back({DownloadedLevel{context.files.level_cache, id}, "A downloaded level"});
}

ListRow LevelMenu::row(std::size_t index) const {
  const Entry& entry = entries_[index];
  if (entry.is_seen && !entry.id) return {entry.title, "cannot be read", kAlarm};
  ListRow row{.title = entry.title, .subtitle = " "};
  if (!entry.id) return row;
  if (const std::optional<int> difficulty = context_.difficulties.of(*entry.id))
    row.subtitle = difficulty_in_words(*difficulty);
  if (std::holds_alternative<DownloadedLevel>(entry.source)) row.subtitle += "  ·  downloaded";
  if (const std::optional<BestResult> best = context_.history.best(*entry.id)) {
    row.note = best->per_mille < 1000 ? fmt::format("{}%", best->per_mille / 10)
                                      : fmt::format("Grade {}", grade_of(*best));
    row.note_color = color_of_grade(*best);
  }
  return row;
}

const Result<ReadyLevel>* LevelMenu::fetch(std::size_t index) {
  Entry& entry = entries_[index];
  const Result<ReadyLevel>* level = context_.levels.fetch(entry.source);
  if (level == nullptr) return nullptr;
  entry.is_seen = true;
  if (*level) {
    entry.title = printable((*level)->loaded.title);
    entry.id = (*level)->loaded.id;
    context_.difficulties.estimate(**level);
  }
  return level;
}

// One at a time, since only a few loaded levels are kept.
void LevelMenu::look_at(std::size_t first, std::size_t count) {
  for (std::size_t index = first; index < std::min(first + count, size()); ++index) {
    const Entry& entry = entries_[index];
    if (entry.is_seen && (!entry.id || context_.difficulties.of(*entry.id))) continue;
    std::ignore = fetch(index);
    return;
  }
}

}  // namespace tutti
