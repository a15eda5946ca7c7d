#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/decision_file.hpp"
#include "server/store/disk_reserve.hpp"
#include "server/store/folders.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::uintmax_t kMostRoomLeftFree = std::uintmax_t{64} << 20;
constexpr std::uintmax_t kLargestReserve = std::uintmax_t{4} << 20;
constexpr std::uintmax_t kLeastRoomForDecisions = std::uintmax_t{256} << 10;

// The disk that holds `path`, or would. Nothing if its file system states no size.
std::optional<std::filesystem::space_info> disk_of(const std::filesystem::path& path) {
  std::error_code fault;
  const std::filesystem::space_info disk = std::filesystem::space(nearest_existing(path), fault);
  if (fault || disk.capacity == 0) return std::nullopt;
  return disk;
}

std::uintmax_t size_or_zero(const std::filesystem::path& file) {
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(file, fault);
  return fault ? 0 : size;
}

std::uintmax_t room_left_free(const std::filesystem::space_info& disk) {
  return std::min(kMostRoomLeftFree, disk.capacity / 32);
}

// Each decision also writes a new copy of the whole decision file.
std::uintmax_t reserve_size(const std::filesystem::path& data_dir,
                            const std::filesystem::space_info& disk) {
  return std::min(kLargestReserve, disk.capacity / 16) + size_or_zero(data_dir / kDecisionFile);
}

// The reserve file, locked so that no thread or process fills it while another has borrowed it.
class LockedReserve {
 public:
  LockedReserve(const std::filesystem::path& data_dir, int open_flags)
      : data_dir_(data_dir),
        descriptor_(::open((data_dir / kReserveFile).c_str(),
                           O_WRONLY | O_CLOEXEC | O_NOFOLLOW | open_flags, 0600)) {
    if (descriptor_ >= 0) ::flock(descriptor_, LOCK_EX);
  }
  LockedReserve(const LockedReserve&) = delete;
  LockedReserve& operator=(const LockedReserve&) = delete;
  ~LockedReserve() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  [[nodiscard]] bool release() const {
    return descriptor_ >= 0 && ::ftruncate(descriptor_, 0) == 0;
  }

  void fill() const {
    const std::optional<std::filesystem::space_info> disk = disk_of(data_dir_);
    if (descriptor_ < 0 || !disk) return;
    const std::uintmax_t held = size_or_zero(data_dir_ / kReserveFile);
    const std::uintmax_t size = std::min(reserve_size(data_dir_, *disk), held + disk->available);
    // If it fails, the reserve stays smaller until the next try.
    if (size > held) ::posix_fallocate(descriptor_, 0, static_cast<off_t>(size));
  }

 private:
  std::filesystem::path data_dir_;
  int descriptor_;
};

}  // namespace

Status check_room_for(const std::filesystem::path& file, std::size_t bytes) {
  const std::optional<std::filesystem::space_info> disk = disk_of(file);
  if (!disk || disk->available >= room_left_free(*disk) + bytes) return Ok{};
  return Error{fmt::format("cannot write {}: No space left but the {} kept free for decisions",
                           printable(file.string()), byte_size(room_left_free(*disk))),
               ErrorKind::unreadable};
}

Status check_room_for_decisions(const std::filesystem::path& data_dir) {
  const std::optional<std::filesystem::space_info> disk = disk_of(data_dir);
  if (!disk || disk->available + size_or_zero(data_dir / kReserveFile) >= kLeastRoomForDecisions) {
    return Ok{};
  }
  return Error{
      fmt::format("its disk is full; free at least {} there", byte_size(kLeastRoomForDecisions)),
      ErrorKind::unreadable};
}

void fill_reserve(const std::filesystem::path& data_dir) {
  LockedReserve{data_dir, O_CREAT}.fill();
}

void lend_reserve(const std::filesystem::path& data_dir, const std::function<void()>& work) {
  const LockedReserve reserve{data_dir, 0};
  const std::optional<std::filesystem::space_info> disk = disk_of(data_dir);
  if (!disk || disk->available > reserve_size(data_dir, *disk) || !reserve.release()) return;
  work();
  reserve.fill();
}

}  // namespace tutti
