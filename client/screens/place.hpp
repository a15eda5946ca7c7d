#pragma once

#include <cstdint>

namespace tutti {

// Each is a screen.
enum class Place : std::uint8_t {
  gone,  // The program is ending.
  menu,
  levels,
  join,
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

constexpr bool is_on_a_server(Place place) { return place >= Place::waiting; }

}  // namespace tutti
