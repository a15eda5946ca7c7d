#pragma once

#include "client/ui/ui.hpp"

namespace tutti {

// Fills the page with a sentence under hopping avatars. Gives whether the player wants to go back.
bool run_waiting_page(Ui& ui, std::string_view sentence, Instant now);

}  // namespace tutti
