#pragma once

#include "shared/system/detail/descriptor.hpp"
#include "shared/system/files.hpp"

namespace tutti::os {

// A file's next content, under another name in the same folder until it is complete. A draft that
// is never put in place is removed.
class DraftFile {
 public:
  // The draft's name is `prefix`, random digits and `suffix`. The store knows the usual prefix.
  struct Name {
    std::string prefix;
    std::string suffix;

    [[nodiscard]] std::string with_random_digits() const;
  };

  // Makes missing folders and follows symbolic links. The draft gets the owner, group and mode of
  // the file that is there, or else what the umask allows. A read-only file is refused.
  static Result<DraftFile> start(const std::filesystem::path& file, Readers readers,
                                 const Name& name = {".draft-", ""});
  DraftFile(DraftFile&&) noexcept = default;
  DraftFile& operator=(DraftFile&&) = delete;
  ~DraftFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  Status write(ByteView content) const;
  Status replace_file();
  // Gives false, and changes nothing, if the file has come to exist.
  Result<bool> become_new_file();

 private:
  DraftFile(std::filesystem::path file, std::filesystem::path path, Descriptor descriptor)
      : file_(std::move(file)), path_(std::move(path)), descriptor_(std::move(descriptor)) {}

  std::filesystem::path file_;  // Behind any links.
  std::filesystem::path path_;
  Descriptor descriptor_;
  bool is_in_place_ = false;
};

}  // namespace tutti::os
