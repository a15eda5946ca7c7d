#pragma once

#include "server/records/store.hpp"

namespace tutti {

// The audit log that Store::open would arrive at, gathered in memory without changing the folder.
struct AuditPreview {
  Store store;                // It holds only the decisions that could be read.
  bool has_database = false;  // The folder has one, and that is not blank.
  Status whole = Ok{};        // Why decisions may be missing, and how to mend that.
};

// It checks every page that holds decisions, and no other, so a large database takes no longer.
Result<AuditPreview> preview_audit_log(const std::filesystem::path& data_dir);

}  // namespace tutti
