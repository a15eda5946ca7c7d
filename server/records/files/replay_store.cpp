#include "server/records/replay_store.hpp"

#include <fmt/chrono.h>

#include "server/records/disk_reserve.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"

namespace tutti {

std::string replay_stem(const MatchHeader& header) {
  constexpr std::int64_t kEndOfYear9999 = 253'402'300'799;
  const std::time_t start = std::clamp<std::int64_t>(header.started_at, 0, kEndOfYear9999);
  return fmt::format("{:%Y%m%d-%H%M%S}-{}", fmt::gmtime(start), header.id.hex());
}

StoredReplay::StoredReplay(const std::filesystem::path& data_dir, const MatchHeader& header)
    : path_(data_dir / "replays" / replay_stem(header).append(kReplayExtension)) {}

void StoredReplay::append(ByteView bytes) {
  if (failure_) return;
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path_.parent_path(), reported_by_the_write);
  Status written = check_room_for(path_, bytes.size());
  if (written) written = append_to_file(path_, bytes, Durability::buffered);
  if (!written) failure_ = written.error();
}

Status StoredReplay::finish() {
  if (failure_) return *failure_;
  return append_to_file(path_, {}, Durability::on_disk);
}

}  // namespace tutti
