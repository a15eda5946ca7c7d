#pragma once

#include "client/input/controls.hpp"
#include "client/profile/settings.hpp"
#include "client/screens/parts/level_view.hpp"
#include "protocol/session/client_session.hpp"

namespace tutti {

// None for one who only watches.
[[nodiscard]] std::optional<Slot> own_slot(const LiveMatch& match);

// What any match shows, live or replayed: progress, lives, who is left, and rewinds.
void draw_match_state(Page& page, const MatchPicture& picture, const Level& level);

struct HudStyle {
  const Settings& settings;
  const Controls& controls;
  bool is_alone = false;  // With bots at most, so that nobody else need agree to end the match.
};

// What only a live match shows: the countdown, the link's quality, and hints.
void draw_live_hud(Page& page, const ClientSession& session, const MatchPicture& picture,
                   const HudStyle& style, Instant now);
void draw_link_quality(Page& page, const LinkQuality& quality);

}  // namespace tutti
