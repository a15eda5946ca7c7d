#pragma once

#include "client/screens/page.hpp"
#include "protocol/session/client/client_session.hpp"

namespace tutti {

// Null for one who only watches.
[[nodiscard]] const Avatar* own_avatar(const LiveMatch& match);
[[nodiscard]] bool is_out(const LiveMatch& match);

// All that lies over a running match: progress, lives, the countdown, hints and notices.
void draw_hud(Page& page, const ClientSession& session, LevelTime playhead, Instant now);

}  // namespace tutti
