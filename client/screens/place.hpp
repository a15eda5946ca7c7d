#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tutti {

// Each is a screen.
enum class Place : std::uint8_t {
  gone,  // The program is ending.
  menu,
  levels,
  join,
  finding,
  host,
  replays,
  viewer,
  settings,
  studio,
  // These are on a server.
  waiting,
  failure,
  rooms,
  lobby,
  room_setup,
  upload,
  play,
  results,
  boards,
};

// By Place.
inline constexpr auto kPlaceNames = std::to_array<std::string_view>(
    {"gone", "menu", "levels", "join", "finding", "host", "replays", "viewer", "settings", "studio",
     "waiting", "failure", "rooms", "lobby", "room-setup", "upload", "play", "results", "boards"});
static_assert(kPlaceNames.size() == static_cast<std::size_t>(Place::boards) + 1);

constexpr bool is_on_a_server(Place place) { return place >= Place::waiting; }

}  // namespace tutti
