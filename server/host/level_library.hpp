#pragma once

#include <filesystem>

#include "protocol/session/ready_level.hpp"

namespace tutti {

using OfferedLevels = std::vector<std::shared_ptr<const OfferedLevel>>;

[[nodiscard]] const OfferedLevels& offered_builtins();

// Each level goes under its folder's name or its file's stem. A folder that is a level itself
// counts as one. A level replaces an earlier one of its name; a broken one is skipped. Both, and
// what an importer could not keep, are added to `warnings`. Only an unreadable folder fails.
Status add_levels_in(const std::vector<std::filesystem::path>& folders, OfferedLevels& levels,
                     std::vector<std::string>& warnings);

}  // namespace tutti
