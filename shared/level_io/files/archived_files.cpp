#include "shared/level_io/files/archived_files.hpp"

#include <algorithm>
#include <fstream>
#include <functional>

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include "shared/core/c_library.hpp"
#include "shared/core/size_limit.hpp"
#include "shared/core/text.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/validate.hpp"
#include "shared/level/validate_report.hpp"
#include "shared/system/utf8_locale.hpp"

namespace tutti {
namespace {

Error damaged_archive(archive* reader) {
  const char* const why = archive_error_string(reader);
  return {"the archive is damaged or of an unknown kind: " +
          printable(why != nullptr ? why : "an entry is not of its stated size")};
}

// Without the steps that lead nowhere: "./a//b" is "a/b".
std::string plain_path(const std::string& name) {
  std::string plain = std::filesystem::path{name}.lexically_normal().generic_string();
  if (plain.ends_with('/')) plain.pop_back();
  return plain;
}

// What macOS adds to an archive.
bool is_archive_junk(const std::string& name) {
  const std::string path = "/" + name;
  return path.find("/__MACOSX/") != std::string::npos || path.find("/._") != std::string::npos;
}

// Empty for an entry that holds nothing of a level.
Result<std::string> checked_entry_name(archive_entry* entry) {
  const char* const stored = archive_entry_pathname(entry);
  if (stored == nullptr) return Error{"the archive has an entry whose name cannot be read"};
  std::string name = stored;
  if (name.size() > kMaxLevelNameBytes) {
    return Error{fmt::format("a name in the archive is over {} bytes", kMaxLevelNameBytes)};
  }
  std::ranges::replace(name, '\\', '/');
  const auto type = archive_entry_filetype(entry);
  if (archive_entry_hardlink(entry) != nullptr || (type != AE_IFREG && type != AE_IFDIR)) {
    return Error{"the archive's " + in_quotes(name) + " is a link or a device, not a file"};
  }
  const bool is_folder = type == AE_IFDIR || name.ends_with('/');
  // A folder's custom icon on macOS is a file whose name ends in a carriage return.
  if (name.ends_with("Icon\r")) return std::string{};
  if (!stays_inside_folder(is_folder ? name + "." : name)) {
    return Error{"the archive's " + in_quotes(name) + " is a path that leads outside its folder"};
  }
  return is_folder || is_archive_junk(name) ? "" : plain_path(name);
}

Error oversized_archive(std::size_t limit) {
  return {
      fmt::format("the archive unpacks to more than its limit of {} (at most {}, and above {} "
                  "at most {} times its own size)",
                  byte_size(limit), byte_size(kMaxLevelWithMediaBytes),
                  byte_size(kFreeArchiveBytes), kMaxArchiveRatio)};
}

Status check_entry_size(const std::string& name, std::size_t bytes, std::size_t limit) {
  if (bytes <= limit) return Ok{};
  return Error{in_quotes(name) + " is " + size_over_limit(bytes, limit)};
}

using VisitEntry = std::function<Status(archive* reader, const std::string& name, std::size_t)>;

// Each entry's size is counted before the reader goes past it, which bounds the time too.
Status visit_entries(const std::filesystem::path& file, std::size_t limit,
                     const VisitEntry& visit) {
  constexpr std::size_t kBlockBytes = 65'536;
  constexpr std::size_t kMostHeaderBytes = kMaxArchiveEntries * 4096;
  const Utf8Locale locale;
  const Owned<archive, archive_read_free> owner{archive_read_new()};
  archive* const reader = owner.get();
  archive_read_support_filter_gzip(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_zip_seekable(reader);
  if (archive_read_open_filename(reader, file.string().c_str(), kBlockBytes) != ARCHIVE_OK) {
    return damaged_archive(reader);
  }
  std::size_t bytes_left = limit;
  for (std::size_t count = 0; count <= kMaxArchiveEntries; ++count) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status == ARCHIVE_EOF) return Ok{};
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return damaged_archive(reader);
    if (archive_entry_is_encrypted(entry) != 0) return Error{"the archive needs a password"};
    const Result<std::string> name = checked_entry_name(entry);
    if (!name) return name.error();
    const auto size = static_cast<std::size_t>(archive_entry_size(entry));
    const auto passed = static_cast<std::size_t>(archive_filter_bytes(reader, 0));
    if (size > bytes_left || passed > limit + kMostHeaderBytes) return oversized_archive(limit);
    bytes_left -= size;
    if (name->empty()) continue;
    if (Status visited = visit(reader, *name, size); !visited) return visited;
  }
  return Error{
      fmt::format("the archive has more entries than the limit of {}", kMaxArchiveEntries)};
}

// Asks for a byte more than the header states, so that a lie or a bad checksum shows.
Status unpack_entry(archive* reader, std::size_t size, Bytes& into) {
  into.resize(size + 1);
  const la_ssize_t count = archive_read_data(reader, into.data(), into.size());
  if (count != static_cast<la_ssize_t>(size)) return damaged_archive(reader);
  into.pop_back();
  return Ok{};
}

// The top, or else the one shallowest folder that holds a level.
Result<std::string> folder_with_level(
    const std::map<std::string, std::vector<std::string>>& names) {
  std::map<std::pair<bool, std::ptrdiff_t>, std::vector<std::string>> by_rank;
  for (const auto& [folder, inside] : names) {
    const std::optional<std::string> level = level_file_among(inside);
    if (!level) continue;
    by_rank[{!is_folders_level(*level), std::ranges::count(folder, '/')}].push_back(folder);
  }
  if (by_rank.empty()) return Error{"the archive holds no level.json, level.vgd or level.lsb"};
  const std::vector<std::string>& best = by_rank.begin()->second;
  if (best.size() == 1) return best[0];
  return Error{fmt::format("the archive holds {} levels, such as {} and {}; unpack it and pick one",
                           best.size(), in_quotes(best[0]), in_quotes(best[1]))};
}

}  // namespace

bool ArchivedFiles::is_archive(const std::filesystem::path& file) {
  constexpr std::size_t kTarMarkPlace = 257;
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) return false;
  std::string start(kTarMarkPlace + 8, ' ');
  std::ifstream{file, std::ios::binary}.read(start.data(), std::ssize(start));
  const std::string mark = start.substr(kTarMarkPlace);
  const bool is_tar = mark.starts_with("ustar") && mark.find('\0') != std::string::npos;
  return start.starts_with("PK") || start.starts_with("\x1f\x8b") || is_tar;
}

Result<ArchivedFiles> ArchivedFiles::open(const std::filesystem::path& file) {
  std::error_code ignored;  // Opening it then says what is wrong.
  const std::size_t size = std::filesystem::file_size(file, ignored);
  const std::size_t limit = std::clamp(std::min(size, kMaxLevelWithMediaBytes) * kMaxArchiveRatio,
                                       kFreeArchiveBytes, kMaxLevelWithMediaBytes);
  std::map<std::string, std::vector<std::string>> names;
  const Status listed =
      visit_entries(file, limit, [&](archive*, const std::string& name, std::size_t bytes) {
        const std::size_t last_step = name.rfind('/') + 1;
        names[name.substr(0, last_step)].push_back(name.substr(last_step));
        const bool is_level = level_file_among({name.substr(last_step)}).has_value();
        return is_level ? check_entry_size(name, bytes, kMaxLevelFileBytes) : Ok{};
      });
  const Result<std::string> folder = listed ? folder_with_level(names) : listed.error();
  if (!folder) return folder.error();

  ArchivedFiles made;
  made.wrapping_folder_ = *folder;
  const Status unpacked =
      visit_entries(file, limit, [&](archive* reader, const std::string& name, std::size_t bytes) {
        if (!name.starts_with(*folder)) return Status{Ok{}};
        return unpack_entry(reader, bytes, made.files_[name.substr(folder->size())]);
      });
  if (!unpacked) return unpacked.error();
  for (const auto& [name, content] : made.files_) made.names_by_folded_.emplace(folded(name), name);
  return made;
}

std::optional<std::string> ArchivedFiles::find(const std::string& name) const {
  if (!stays_inside_folder(name)) return std::nullopt;
  if (files_.contains(plain_path(name))) return plain_path(name);
  const auto found = names_by_folded_.find(folded(plain_path(name)));
  if (found == names_by_folded_.end()) return std::nullopt;
  return found->second;
}

Result<Bytes> ArchivedFiles::read(const std::string& name, std::size_t max_bytes) const {
  const Bytes& content = files_.at(name);
  const Status fits = check_entry_size(name, content.size(), max_bytes);
  if (!fits) return fits.error();
  return content;
}

std::vector<std::string> ArchivedFiles::top_names() const {
  std::vector<std::string> names;
  for (const auto& [name, content] : files_) {
    if (name.find('/') == std::string::npos) names.push_back(name);
  }
  return names;
}

}  // namespace tutti
