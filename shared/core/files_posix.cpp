#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

Error cannot(std::string_view action, const std::filesystem::path& file, std::string_view why) {
  return {fmt::format("cannot {} {}: {}", action, printable(file.string()), why),
          ErrorKind::unreadable};
}

Error failed_to(std::string_view action, const std::filesystem::path& file) {
  return cannot(action, file, std::generic_category().message(errno));
}

bool write_all(const Descriptor& to, ByteView content) {
  while (!content.empty()) {
    const ssize_t written = ::write(to.number(), content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) content = content.subspan(written);
  }
  return true;
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

// A file's name is safe from a power cut only once its folder is on disk too.
void sync_folder_of(const std::filesystem::path& file) {
  const Descriptor folder{::open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (folder.is_open()) ::fsync(folder.number());
}

}  // namespace

Result<Bytes> read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const Descriptor from{::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)};
  struct stat facts{};
  if (!from.is_open() || ::fstat(from.number(), &facts) != 0) return failed_to("read", file);
  if (!S_ISREG(facts.st_mode)) return cannot("read", file, "it is not a regular file");
  const auto size = static_cast<std::size_t>(facts.st_size);
  if (size > max_bytes) {
    return Error{fmt::format("{} is {}; the limit is {}", printable(file.string()), byte_size(size),
                             byte_size(max_bytes))};
  }
  Bytes content(size);
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t count = ::read(from.number(), content.data() + filled, size - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return failed_to("read", file);
    if (count > 0) filled += count;
  }
  content.resize(filled);
  return content;
}

Status write_file(const std::filesystem::path& file, ByteView content, Readers readers) {
  std::error_code fault;
  std::filesystem::create_directories(folder_of(file), fault);
  if (fault) return cannot("write", file, fault.message());

  std::string draft = (folder_of(file) / ".draft-XXXXXX").string();
  const Descriptor to{::mkostemp(draft.data(), O_CLOEXEC)};
  if (!to.is_open()) return failed_to("write", file);
  const mode_t mode = readers == Readers::owner_only ? 0600 : 0644;
  if (::fchmod(to.number(), mode) != 0 || !write_all(to, content) || ::fsync(to.number()) != 0 ||
      ::rename(draft.c_str(), file.c_str()) != 0) {
    const Error error = failed_to("write", file);
    ::unlink(draft.c_str());
    return error;
  }
  sync_folder_of(file);
  return Ok{};
}

Status append_to_file(const std::filesystem::path& file, ByteView content, Durability durability) {
  const Descriptor to{::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644)};
  if (!to.is_open() || !write_all(to, content)) return failed_to("write", file);
  if (durability == Durability::on_disk) {
    if (::fsync(to.number()) != 0) return failed_to("write", file);
    sync_folder_of(file);
  }
  return Ok{};
}

}  // namespace tutti
