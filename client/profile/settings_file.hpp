#pragma once

#include "client/profile/settings.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Writes only what differs between `before` and `after`. All else in the file stays: comments,
// lines that this version cannot use, and whatever another window or an editor changed meanwhile.
// A file that cannot be read is left alone.
Status save_changed_settings(const std::filesystem::path& file, const Settings& before,
                             const Settings& after);

}  // namespace tutti
