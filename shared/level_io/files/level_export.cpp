#include "shared/level_io/level_export.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include "shared/core/c_library.hpp"
#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level_io/files/archived_files.hpp"
#include "shared/level_json/level_json.hpp"
#include "shared/system/files.hpp"
#include "shared/system/utf8_locale.hpp"

namespace tutti {
namespace {

constexpr const char* kExportedLevelName = "level.json";

using NamedFiles = std::vector<std::pair<std::string, ByteView>>;

la_ssize_t append_to_bytes(archive* /*writer*/, void* bytes, const void* part, std::size_t size) {
  append(*static_cast<Bytes*>(bytes), {static_cast<const std::uint8_t*>(part), size});
  return static_cast<la_ssize_t>(size);
}

bool add_to_zip(archive* writer, const std::string& name, ByteView content) {
  constexpr std::time_t kSomeDayOf2000 = 946'900'000;
  const Owned<archive_entry, archive_entry_free> entry{archive_entry_new()};
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_entry_set_perm(entry.get(), 0644);
  archive_entry_set_mtime(entry.get(), kSomeDayOf2000, 0);
  archive_entry_set_size(entry.get(), std::ssize(content));
  return archive_write_header(writer, entry.get()) == ARCHIVE_OK &&
         archive_write_data(writer, content.data(), content.size()) == std::ssize(content);
}

Result<Bytes> zip_of(const NamedFiles& files, bool compresses) {
  const Utf8Locale locale;
  Bytes zip;
  const Owned<archive, archive_write_free> writer{archive_write_new()};
  archive_write_set_format_zip(writer.get());
  archive_write_set_options(writer.get(), "hdrcharset=UTF-8");
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  if (!compresses) archive_write_zip_set_compression_store(writer.get());
  bool is_fine =
      archive_write_open(writer.get(), &zip, nullptr, append_to_bytes, nullptr) == ARCHIVE_OK;
  for (const auto& [name, content] : files)
    is_fine = is_fine && add_to_zip(writer.get(), name, content);
  if (is_fine && archive_write_close(writer.get()) == ARCHIVE_OK) return zip;
  const char* const why = archive_error_string(writer.get());
  return Error{"cannot make the zip: " + printable(why != nullptr ? why : "no reason is known")};
}

}  // namespace

Status export_level(const LoadedLevel& loaded, const std::filesystem::path& file) {
  const std::string text = write_level_json(*loaded.level);
  NamedFiles files{{kExportedLevelName, bytes_of(text)}};
  std::size_t bytes = text.size();
  for (const auto& [name, digest] : loaded.level->media) {
    const auto content = loaded.media->find(name);
    if (content == loaded.media->end())
      return Error{fmt::format("the level came without its file '{}'", printable(name))};
    if (is_folders_level(name) && name.find('/') == std::string::npos)
      return Error{fmt::format("its file '{}' would be taken for the level", printable(name))};
    files.emplace_back(name, content->second);
    bytes += content->second.size();
  }
  if (text.size() > kMaxLevelFileBytes)
    return Error{"the level's JSON is " + size_over_limit(text.size(), kMaxLevelFileBytes)};
  if (bytes > kMaxLevelWithMediaBytes)
    return Error{"the level is " + size_over_limit(bytes, kMaxLevelWithMediaBytes)};
  // A reader refuses a large archive that has shrunk too well.
  const Result<Bytes> zip = zip_of(files, bytes <= kFreeArchiveBytes);
  return zip ? write_file(file, *zip) : zip.error();
}

}  // namespace tutti
