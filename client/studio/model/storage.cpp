#include "client/studio/model/storage.hpp"

#include <fmt/format.h>

#include "client/studio/model/object_commands.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/validate.hpp"
#include "shared/level_io/level_files.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/system/files.hpp"
#include "shared/system/whole_paths.hpp"

namespace tutti::studio {
namespace {

Error in_the_way(const fs::path& file) {
  return {fmt::format("{} exists already; choose another place", printable(file.string()))};
}

fs::path backup_path_for(const fs::path& file) {
  return free_name(file.string() + ".bak", is_present);
}

Status outcome_of_backup(const fs::path& file, std::error_code fault) {
  if (!fault) return Ok{};
  return Error{fmt::format("cannot back up {}: {}", printable(file.string()), fault.message())};
}

}  // namespace

bool is_present(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

fs::path level_file_at(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = absolute_path(path);
  if (fs::is_directory(whole, ignored)) {
    const fs::path folder = real_path(whole);
    return folder / level_file_among(LevelFolder{folder}.top_names()).value_or("level.json");
  }
  const bool is_file = is_present(whole) || in_lower_case(whole.extension().string()) == ".json";
  const fs::path file = is_file ? whole : whole / "level.json";
  return real_path(file.parent_path()) / file.filename();
}

Authorship authorship_of(const fs::path& file) {
  const Result<Bytes> content = read_file(file, kMaxLevelFileBytes);
  if (!content) return Authorship::foreign;
  const std::string_view text = text_of(*content);
  Diagnostics ignored;
  const std::optional<JsonDocument> document = JsonDocument::parse(text, ignored);
  if (!document || !document->root()["tutti"]) return Authorship::foreign;
  const bool may_have_comments =
      text.find("//") != std::string_view::npos || text.find("/*") != std::string_view::npos;
  return may_have_comments ? Authorship::commented : Authorship::plain;
}

Status check_is_vacant(const Draft& draft, const fs::path& file) {
  if (is_present(file)) return in_the_way(file);
  for (const auto& [name, content] : *draft.media) {
    const fs::path path = file.parent_path() / name;
    if (!is_present(path)) continue;
    const Result<Bytes> present = read_file(path, content.size());
    if (!present || *present != content) return in_the_way(path);
  }
  if (!is_folders_level(file)) return Ok{};
  const std::optional<std::string> hidden =
      level_file_among(LevelFolder{file.parent_path()}.top_names());
  if (hidden) return in_the_way(file.parent_path() / *hidden);
  return Ok{};
}

Status write_level(const Draft& draft, const fs::path& file) {
  const Level level = draft.assemble();
  // Each edit checks its own parts, but not the limits on a whole level.
  Diagnostics found;
  validate(level, found);
  if (!found.errors.empty()) return Error{found.errors.front().message};
  const std::string text = write_level_json(level);
  if (text.size() > kMaxLevelFileBytes) {
    return Error{"the level's file would be over the limit of " + byte_size(kMaxLevelFileBytes)};
  }
  const LevelFolder folder{file.parent_path()};
  for (const auto& [name, digest] : level.media) {
    if (folder.find(name)) continue;
    const auto content = draft.media->find(name);
    if (content == draft.media->end())
      return Error{fmt::format("the level came without its file '{}'", printable(name))};
    if (Status written = write_file(file.parent_path() / name, content->second); !written)
      return written;
  }
  return write_file(file, bytes_of(text));
}

Status copy_to_backup(const fs::path& file) {
  std::error_code fault;
  fs::copy_file(file, backup_path_for(file), fault);
  return outcome_of_backup(file, fault);
}

Status move_to_backup(const fs::path& file) {
  std::error_code fault;
  fs::rename(file, backup_path_for(file), fault);
  return outcome_of_backup(file, fault);
}

DiskStamp stamp_of(const fs::path& file, const std::vector<std::string>& media) {
  DiskStamp stamp;
  const auto add = [&](const fs::path& path) {
    std::error_code ignored;  // A file that is missing has a stamp too.
    stamp.emplace_back(fs::last_write_time(path, ignored), fs::file_size(path, ignored));
  };
  add(file);
  for (const std::string& name : media) add(file.parent_path() / name);
  return stamp;
}

}  // namespace tutti::studio
