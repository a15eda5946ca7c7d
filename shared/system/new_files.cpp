#include "shared/system/new_files.hpp"

#include <cerrno>

#include <fmt/format.h>

#include "shared/system/detail/draft_file.hpp"

namespace tutti {

Status write_file(const std::filesystem::path& file, ByteView content, Readers readers) {
  Result<os::DraftFile> draft = os::DraftFile::start(file, readers);
  if (!draft) return draft.error();
  if (Status written = draft->write(content); !written) return written;
  return draft->replace_file();
}

Result<bool> create_file(const std::filesystem::path& file, ByteView content, Readers readers) {
  if (std::error_code ignored;
      std::filesystem::exists(std::filesystem::symlink_status(file, ignored)))
    return false;
  Result<os::DraftFile> draft = os::DraftFile::start(file, readers);
  if (!draft) return draft.error();
  if (const Status written = draft->write(content); !written) return written.error();
  return draft->become_new_file();
}

Result<std::filesystem::path> create_numbered_file(const std::filesystem::path& wanted,
                                                   ByteView content) {
  constexpr int kMaxNumber = 1000;
  std::filesystem::path file = wanted;
  for (int number = 1; number <= kMaxNumber; ++number) {
    const Result<bool> is_made = create_file(file, content);
    if (!is_made) return is_made.error();
    if (*is_made) return file;
    file.replace_filename(
        fmt::format("{} ({}){}", wanted.stem().string(), number + 1, wanted.extension().string()));
  }
  return os::cannot("write", wanted, fmt::format("{} files have that name", kMaxNumber));
}

Status write_file_by(const std::filesystem::path& file,
                     const std::function<Status(const std::filesystem::path& draft)>& fill) {
  // The draft is not hidden, since an interrupted program may leave a large one behind.
  Result<os::DraftFile> draft = os::DraftFile::start(
      file, Readers::anyone, {file.stem().string() + ".part-", file.extension().string()});
  if (!draft) return draft.error();
  if (Status filled = fill(draft->path()); !filled) return filled;
  return draft->replace_file();
}

}  // namespace tutti
