#pragma once

#include <span>
#include <string_view>

#include "shared/sim/options.hpp"

namespace tutti {

// The ways to play on this machine, as the menu names them: by what each gives.
enum class Way : std::uint8_t { rescue, checkpoints, one_run, practice, race };

// The first is the one to begin with.
[[nodiscard]] std::span<const Way> ways_for(bool is_team);
[[nodiscard]] std::string_view way_title(Way way, bool is_team);
[[nodiscard]] std::string_view way_sentence(Way way, bool is_team);
[[nodiscard]] Mode mode_of(Way way, bool is_team);
[[nodiscard]] Way way_of(Mode mode);

}  // namespace tutti
