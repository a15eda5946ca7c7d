#include "shared/level_io/load.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "shared/core/files.hpp"
#include "shared/core/text.hpp"
#include "shared/level/level_id.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/validate.hpp"
#include "shared/level_io/afterbeat/import.hpp"
#include "shared/level_io/json/level_json.hpp"
#include "shared/level_io/media.hpp"
#include "shared/level_io/packed.hpp"

namespace tutti {
namespace {

// What a folder's level may be called, in order of preference.
constexpr std::array kLevelFileNames{"level.json", "level.vgd", "level.lsb"};
constexpr std::size_t kMaxMetadataBytes = std::size_t{1} << 20;

bool is_folders_level(const std::filesystem::path& file) {
  return std::ranges::count(kLevelFileNames, in_lower_case(file.filename().string())) > 0;
}

class NoLevelFiles final : public LevelFiles {
 public:
  [[nodiscard]] std::optional<std::string> find(const std::string&) const override { return {}; }
  [[nodiscard]] Result<Bytes> read(const std::string&, std::size_t) const override {
    return Error{"this level has no folder"};
  }
};

Error first_fault_of(const Diagnostics& found, ErrorKind kind = ErrorKind::refused) {
  const Diagnostic& first = found.errors.at(0);
  std::string message;
  for (const std::string& part : {place_of(first), first.path}) {
    if (!part.empty()) message += part + ": ";
  }
  return {message + first.message, kind};
}

Error noted_in(Diagnostics& found, Error error) {
  found.error({.message = error.message});
  return error;
}

LoadedLevel share_level(Level level, MediaFiles media) {
  const auto shared = std::make_shared<const Level>(std::move(level));
  return {shared, level_id(*shared), shared->name, std::make_shared<MediaFiles>(std::move(media))};
}

// Reads the media, and validates. `root` gives the faults their lines, if the file's paths are the
// model's. What follows from a fault that `found` has already is left out.
MediaFiles complete_level(Level& level, const LevelFiles& files, std::size_t file_bytes,
                          JsonValue root, Diagnostics& found) {
  Diagnostics of_model;
  MediaFiles media = read_media(level, files, kMaxLevelWithMediaBytes - file_bytes, of_model);
  validate(level, of_model);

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

// It belongs to the folder's own level, not to a prefab that lies there too. A level plays without
// it, so its faults are only warnings.
std::optional<JsonDocument> afterbeat_metadata(const std::filesystem::path& level_file,
                                               const LevelFiles& files, Diagnostics& found) {
  if (!is_folders_level(level_file)) return std::nullopt;
  const bool is_legacy = in_lower_case(level_file.extension().string()) == ".lsb";
  const std::optional<std::string> name = files.find(is_legacy ? "metadata.lsb" : "metadata.vgm");
  if (!name) return std::nullopt;
  Diagnostics own;
  const Result<Bytes> content = files.read(*name, kMaxMetadataBytes);
  if (!content) own.error({.message = content.error().message});
  auto document = content ? JsonDocument::parse(text_of(*content), own) : std::nullopt;
  for (const Diagnostic& fault : own.errors) {
    found.warn({.message = "the metadata is ignored: " + fault.message,
                .file = printable((level_file.parent_path() / *name).string()),
                .line = fault.line});
  }
  return document;
}

Result<Level> import_afterbeat_file(JsonValue root, const std::string& file,
                                    const LevelFiles& files, Diagnostics& found) {
  const std::optional<JsonDocument> metadata = afterbeat_metadata(file, files, found);
  Level level = import_afterbeat(root, metadata ? metadata->root() : JsonValue{}, found);
  if (!found.errors.empty()) return Error{};
  return level;
}

// A failure is in `found`; the error adds only its kind.
Result<LoadedLevel> read_any_format(ByteView content, const std::string& file,
                                    const LevelFiles& files, Diagnostics& found) {
  if (looks_packed(content)) {
    Result<LoadedLevel> unpacked = unpack_level(content, kMaxLevelWithMediaBytes);
    return unpacked ? std::move(unpacked) : noted_in(found, unpacked.error());
  }
  const std::optional<JsonDocument> document = JsonDocument::parse(text_of(content), found);
  if (!document) return Error{};
  const JsonValue root = document->root();
  const bool is_foreign = looks_like_afterbeat(root);
  Result<Level> level =
      is_foreign ? import_afterbeat_file(root, file, files, found) : read_level_json(root, found);
  if (!level) return level.error();
  MediaFiles media =
      complete_level(*level, files, content.size(), is_foreign ? JsonValue{} : root, found);
  if (!found.errors.empty()) return Error{};
  return share_level(*std::move(level), std::move(media));
}

Result<LoadedLevel> read_level_file(ByteView content, const std::string& file,
                                    const LevelFiles& files, Diagnostics& found) {
  Diagnostics own;
  Result<LoadedLevel> loaded = read_any_format(content, file, files, own);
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

Result<LoadedLevel> load_folder(const std::filesystem::path& path, Diagnostics& found) {
  const LevelFolder folder{path};
  for (const char* const name : kLevelFileNames) {
    const std::optional<std::string> stored = folder.find(name);
    if (!stored) continue;
    const Result<Bytes> content = folder.read(*stored, kMaxLevelFileBytes);
    if (!content) return noted_in(found, content.error());
    return read_level_file(*content, (path / *stored).string(), folder, found);
  }
  return noted_in(found, {fmt::format("cannot read a level in {}: it has no {}",
                                      printable(path.string()), kLevelFileNames[0]),
                          ErrorKind::unreadable});
}

Result<LoadedLevel> load_lone_file(const std::filesystem::path& path, Diagnostics& found) {
  const Result<Bytes> content = read_file(path, kMaxLevelFileBytes);
  if (!content) return noted_in(found, content.error());
  const LevelFolder folder{path.has_parent_path() ? path.parent_path() : "."};
  return read_level_file(*content, path.string(), folder, found);
}

// "waves" for waves.json, waves/ and waves/level.json alike.
std::string title_from(const std::filesystem::path& path, bool is_folder) {
  std::error_code ignored;
  const std::filesystem::path whole = std::filesystem::absolute(path, ignored).lexically_normal();
  const bool named_by_folder = !whole.has_filename() || (!is_folder && is_folders_level(whole));
  if (named_by_folder) return printable(whole.parent_path().filename().string());
  return printable((is_folder ? whole.filename() : whole.stem()).string());
}

}  // namespace

std::string place_of(const Diagnostic& entry) {
  if (entry.line == 0) return entry.file;
  return fmt::format("{}{}{}", entry.file, entry.file.empty() ? "line " : ":", entry.line);
}

Result<LoadedLevel> load_level(const std::filesystem::path& path, Diagnostics& found) {
  std::error_code ignored;  // Reading it as a file then says what is wrong.
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  Result<LoadedLevel> loaded = is_folder ? load_folder(path, found) : load_lone_file(path, found);
  if (loaded && loaded->title.empty()) loaded->title = title_from(path, is_folder);
  return loaded;
}

Result<LoadedLevel> load_level(const std::filesystem::path& path) {
  Diagnostics unused;
  return load_level(path, unused);
}

Result<LoadedLevel> parse_level(std::string_view text, Diagnostics& found) {
  return read_level_file(bytes_of(text), "", NoLevelFiles{}, found);
}

Result<LoadedLevel> adopt_level(Level level, MediaFiles media) {
  Diagnostics found;
  validate(level, found);
  if (!found.errors.empty()) return first_fault_of(found);
  return share_level(std::move(level), std::move(media));
}

}  // namespace tutti
