#pragma once

#include "server/http/transport/route.hpp"

namespace tutti {

// The web page, which is part of the program, and the viewer, which lies in `share_dir`.
[[nodiscard]] std::vector<Route> page_routes(const std::filesystem::path& share_dir);

}  // namespace tutti
