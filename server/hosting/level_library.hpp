#pragma once

#include <filesystem>

#include "protocol/session/ready_level.hpp"

namespace tutti {

// The built-in levels, then those in `folders`, each under its folder's name or its file's stem. A
// folder that is a level itself counts as one. A later level replaces an earlier one of its name;
// a broken one is skipped. Both, and what an importer could not keep, are added to `warnings`. Only
// an unreadable folder fails.
Result<std::vector<std::shared_ptr<const OfferedLevel>>> load_level_library(
    const std::vector<std::filesystem::path>& folders, std::vector<std::string>& warnings);

}  // namespace tutti
