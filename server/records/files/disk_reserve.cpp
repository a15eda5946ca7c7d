#include "server/records/disk_reserve.hpp"

#include <fmt/format.h>

#include "server/records/decision_file.hpp"
#include "shared/core/text.hpp"
#include "shared/system/folders.hpp"
#include "shared/system/reserve_file.hpp"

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

void fill(const ReserveFile& reserve, const std::filesystem::path& data_dir) {
  const std::optional<std::filesystem::space_info> disk = disk_of(data_dir);
  if (!disk) return;
  const std::uintmax_t held = size_or_zero(data_dir / kReserveFile);
  const std::uintmax_t size = std::min(reserve_size(data_dir, *disk), held + disk->available);
  if (size > held) reserve.grow_to(size);
}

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
  fill(ReserveFile{data_dir / kReserveFile, ReserveFile::IfMissing::create}, data_dir);
}

void lend_reserve(const std::filesystem::path& data_dir, const std::function<void()>& work) {
  const ReserveFile reserve{data_dir / kReserveFile, ReserveFile::IfMissing::do_nothing};
  const std::optional<std::filesystem::space_info> disk = disk_of(data_dir);
  if (!disk || disk->available > reserve_size(data_dir, *disk) || !reserve.release()) return;
  work();
  fill(reserve, data_dir);
}

}  // namespace tutti
