#include "server/records/replay_store.hpp"

#include <fmt/chrono.h>

#include "server/records/disk_reserve.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr std::int64_t kLatestReplayTime = 253'402'300'799;  // The end of the year 9999.
constexpr std::string_view kReceiptMark = "-received";

// "20260131-235959-MATCH", in UTC, so that the order of names is that of time.
std::string replay_stem(std::int64_t unix_time, const MatchId& match) {
  const std::time_t time = std::clamp<std::int64_t>(unix_time, 0, kLatestReplayTime);
  return fmt::format("{:%Y%m%d-%H%M%S}-{}", fmt::gmtime(time), match.hex());
}

}  // namespace

std::string received_replay_name(ReceiptTime when, const MatchId& match, const PublicKey& witness) {
  return fmt::format("{}-{}{}{}{}", replay_stem(std::chrono::system_clock::to_time_t(when), match),
                     witness.hex(), kReceiptMark, when.time_since_epoch().count(),
                     kReplayExtension);
}

std::optional<ReceiptTime> receipt_time_in(std::string_view file_name) {
  const std::size_t mark = file_name.rfind(kReceiptMark);
  if (mark == std::string_view::npos) return std::nullopt;
  const std::string_view rest = file_name.substr(mark + kReceiptMark.size());
  const std::int64_t microseconds = parse_whole(rest.substr(0, rest.find('.'))).value_or(0);
  if (microseconds <= 0) return std::nullopt;
  return ReceiptTime{std::chrono::microseconds{microseconds}};
}

StoredReplay::StoredReplay(const std::filesystem::path& data_dir, const MatchHeader& header)
    : path_(data_dir / "replays" /
            replay_stem(header.started_at, header.id).append(kReplayExtension)) {}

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
