#pragma once

#include "server/records/store.hpp"

namespace tutti {

struct BackupReport {
  int files = 0;
  std::int64_t bytes = 0;
};

// Copies the data folder, while a server may run, to a folder that is missing or empty. Every file
// that the copy's database lists is in it, and no more open than its original. A failure leaves
// nothing behind.
Result<BackupReport> back_up(Store& store, const std::filesystem::path& destination);

// Checks each file against the backup's SHA256SUMS. `data_dir` must be missing or empty. What root
// restores into a folder belongs to that folder's owner.
Result<BackupReport> restore_backup(const std::filesystem::path& backup,
                                    const std::filesystem::path& data_dir);

}  // namespace tutti
