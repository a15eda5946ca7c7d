#include "client/input/message_box.hpp"

#include <SDL.h>

namespace tutti {

void show_error_box(const std::string& message) {
  SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Tutti", message.c_str(), nullptr);
}

}  // namespace tutti
