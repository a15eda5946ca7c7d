#pragma once

#include "shared/core/result.hpp"

namespace tutti {

// Has the desktop open this user's tutti:// links with `tutti join`, from this program's folder.
Status register_invite_links();

}  // namespace tutti
