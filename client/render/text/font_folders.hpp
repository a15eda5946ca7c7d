#pragma once

namespace tutti {

// An archive of the game brings fonts, for a system that has none. Call this before anything asks
// Fontconfig, which then knows those and the system's.
void use_shipped_fonts();

}  // namespace tutti
