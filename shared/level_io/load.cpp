#include "shared/level_io/load.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/validate.hpp"
#include "shared/level_io/files/archived_files.hpp"
#include "shared/level_io/images.hpp"
#include "shared/level_io/import/afterbeat/companions.hpp"
#include "shared/level_io/import/afterbeat/import.hpp"
#include "shared/level_io/import/bullet_hero/import.hpp"
#include "shared/level_io/import/other_files.hpp"
#include "shared/level_io/media.hpp"
#include "shared/level_io/song.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/packed/packed.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

class NoLevelFiles final : public LevelFiles {
 public:
  [[nodiscard]] std::optional<std::string> find(const std::string&) const override { return {}; }
  [[nodiscard]] Result<Bytes> read(const std::string&, std::size_t) const override {
    return Error{"this level has no folder"};
  }
  [[nodiscard]] std::vector<std::string> top_names() const override { return {}; }
};

Error noted_in(Diagnostics& found, Error error) {
  found.error({.message = error.message});
  return error;
}

// Reads the media, and validates. `root` gives the faults their lines, if the file's paths are the
// model's. What follows from a fault that `found` has already is left out.
MediaFiles complete_level(Level& level, const LevelFiles& files, std::size_t file_bytes,
                          JsonValue root, Diagnostics& found) {
  Diagnostics of_model;
  MediaFiles media = read_media(level, files, kMaxLevelWithMediaBytes - file_bytes, of_model);
  validate(level, of_model);
  check_images(level, media, of_model);
  check_song(level, media, of_model);

  const std::vector<Diagnostic> of_file = found.errors;
  const auto located = [root](Diagnostic entry) {
    const JsonValue place = locate_in_level_json(root, entry.path);
    entry.line = place.line();
    if (std::string path = place.path(); !path.empty()) entry.path = std::move(path);
    return entry;
  };
  for (const Diagnostic& fault : of_model.errors) {
    Diagnostic entry = located(fault);
    const auto is_its_cause = [&](const Diagnostic& earlier) {
      return earlier.path == entry.path || earlier.path.starts_with(entry.path + ".value");
    };
    if (std::ranges::none_of(of_file, is_its_cause)) found.error(std::move(entry));
  }
  for (const Diagnostic& warning : of_model.warnings) found.warn(located(warning));
  found.left_out += of_model.left_out;
  return media;
}

Result<Level> import_foreign(JsonValue root, const std::string& file, const LevelFiles& files,
                             Diagnostics& found) {
  Result<Level> level = looks_like_bullet_hero(root)
                            ? import_bullet_hero(root, file, files, found)
                            : import_afterbeat_file(root, file, files, found);
  if (!level) return level;
  if (!found.errors.empty()) return Error{};
  return level;
}

// Reports a step's own progress as a part of the whole load's.
OnProgress part_of_load(const OnProgress& whole, double from, double to) {
  return [&whole, from, to](double share) {
    if (whole) whole(from + (to - from) * share);
  };
}

// A failure is in `found`; the error adds only its kind.
Result<LoadedLevel> read_any_format(ByteView content, const std::string& file,
                                    const LevelFiles& files, Diagnostics& found,
                                    const OnProgress& on_progress) {
  constexpr double kParsed = 0.5;
  constexpr double kRead = 0.85;
  if (looks_packed(content)) {
    Result<LoadedLevel> unpacked = unpack_level(content, kMaxLevelWithMediaBytes);
    if (!unpacked) return noted_in(found, unpacked.error());
    if (const Status safe = check_image_sizes(*unpacked); !safe)
      return noted_in(found, safe.error());
    check_song(*unpacked->level, *unpacked->media, found);
    return unpacked;
  }
  if (const auto why = why_binary_is_no_level(content)) return noted_in(found, {std::string{*why}});
  const std::optional<JsonDocument> document =
      JsonDocument::parse(text_of(content), found, part_of_load(on_progress, 0, kParsed));
  if (!document) return Error{};
  const JsonValue root = document->root();
  const bool is_foreign = looks_like_afterbeat(root) || looks_like_bullet_hero(root);
  if (const auto why = why_json_is_no_level(root); why && !is_foreign) {
    return noted_in(found, {std::string{*why}});
  }
  Result<Level> level =
      is_foreign ? import_foreign(root, file, files, found)
                 : read_level_json(root, found, part_of_load(on_progress, kParsed, kRead));
  if (!level) return level.error();
  if (on_progress) on_progress(kRead);
  MediaFiles media =
      complete_level(*level, files, content.size(), is_foreign ? JsonValue{} : root, found);
  if (!found.errors.empty()) return Error{};
  return share_level(*std::move(level), std::move(media));
}

Result<LoadedLevel> read_level_file(ByteView content, const std::string& file,
                                    const LevelFiles& files, Diagnostics& found,
                                    const OnProgress& on_progress) {
  Diagnostics own;
  Result<LoadedLevel> loaded = read_any_format(content, file, files, own, on_progress);
  for (std::vector<Diagnostic>* list : {&own.errors, &own.warnings}) {
    std::ranges::stable_sort(*list, {}, &Diagnostic::line);
    for (Diagnostic& entry : *list) {
      if (entry.file.empty()) entry.file = printable(file);
    }
  }
  for (const Diagnostic& entry : own.errors) found.error(entry);
  for (const Diagnostic& entry : own.warnings) found.warn(entry);
  found.left_out += own.left_out;
  if (!loaded) return first_fault_of(own, loaded.error().kind);
  return loaded;
}

// `path` is where the files lie, for messages.
Result<LoadedLevel> load_from(const LevelFiles& files, const std::filesystem::path& path,
                              Diagnostics& found, const OnProgress& on_progress) {
  const std::optional<std::string> name = level_file_among(files.top_names());
  if (!name) {
    return noted_in(found, {fmt::format("cannot read a level in {}: it has no level.json",
                                        printable(path.string())),
                            ErrorKind::unreadable});
  }
  const Result<Bytes> content = files.read(*name, kMaxLevelFileBytes);
  if (!content) return noted_in(found, content.error());
  return read_level_file(*content, (path / *name).string(), files, found, on_progress);
}

Result<LoadedLevel> load_file(const std::filesystem::path& path, Diagnostics& found,
                              const OnProgress& on_progress) {
  if (ArchivedFiles::is_archive(path)) {
    const Result<ArchivedFiles> files = ArchivedFiles::open(path);
    if (files) return load_from(*files, path / files->wrapping_folder(), found, on_progress);
    found.error({.message = files.error().message, .file = printable(path.string())});
    return Error{printable(path.string()) + ": " + files.error().message};
  }
  const Result<Bytes> content = read_file(path, kMaxLevelFileBytes);
  if (!content) return noted_in(found, content.error());
  const LevelFolder folder{path.has_parent_path() ? path.parent_path() : "."};
  return read_level_file(*content, path.string(), folder, found, on_progress);
}

// "waves" for waves.json, waves.tar.gz, waves/ and waves/level.json alike.
std::string title_from(const std::filesystem::path& path, bool is_folder) {
  std::error_code ignored;
  const std::filesystem::path whole = std::filesystem::absolute(path, ignored).lexically_normal();
  const bool named_by_folder = !whole.has_filename() || (!is_folder && is_folders_level(whole));
  if (named_by_folder) return printable(whole.parent_path().filename().string());
  if (is_folder) return printable(whole.filename().string());
  const std::filesystem::path stem = whole.stem();
  return printable((stem.extension() == ".tar" ? stem.stem() : stem).string());
}

}  // namespace

Result<LoadedLevel> load_level(const std::filesystem::path& path, Diagnostics& found,
                               const OnProgress& on_progress) {
  std::error_code ignored;  // Reading it as a file then says what is wrong.
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  Result<LoadedLevel> loaded = is_folder ? load_from(LevelFolder{path}, path, found, on_progress)
                                         : load_file(path, found, on_progress);
  if (on_progress) on_progress(1);
  if (loaded && loaded->title.empty()) loaded->title = title_from(path, is_folder);
  return loaded;
}

Result<LoadedLevel> load_level(const std::filesystem::path& path) {
  Diagnostics unused;
  return load_level(path, unused);
}

Result<LoadedLevel> parse_level(std::string_view text, Diagnostics& found) {
  return read_level_file(bytes_of(text), "", NoLevelFiles{}, found, {});
}

}  // namespace tutti
