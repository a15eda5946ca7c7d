#include "server/store/replay_store.hpp"

#include <fmt/chrono.h>

#include "shared/core/files.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {

StoredReplay::StoredReplay(const std::filesystem::path& data_dir, const MatchHeader& header)
    : path_(data_dir / "replays" /
            fmt::format("{:%Y%m%d-%H%M%S}-{}{}", fmt::gmtime(header.started_at), header.id.hex(),
                        kReplayExtension)) {}

void StoredReplay::append(ByteView bytes) {
  if (failure_) return;
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path_.parent_path(), reported_by_the_write);
  const Status written = append_to_file(path_, bytes, Durability::buffered);
  if (!written) failure_ = written.error();
}

Status StoredReplay::finish() {
  if (failure_) return *failure_;
  return append_to_file(path_, {}, Durability::on_disk);
}

}  // namespace tutti
