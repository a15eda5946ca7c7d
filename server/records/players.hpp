#pragma once

#include "server/records/records.hpp"

namespace tutti {

// One key under one of its names.
struct KnownPlayer {
  PlayerInfo player;
  int runs = 0;
  int flagged_runs = 0;
  UnixTime last_played = 0;
};

// Those whose name holds `text`, in any ASCII case; whoever played last comes first.
Result<std::vector<KnownPlayer>> players_named(Store& store, std::string_view text,
                                               const PageRange& range = {},
                                               Audience audience = Audience::anyone);

}  // namespace tutti
