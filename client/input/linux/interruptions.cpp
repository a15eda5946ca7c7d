#include "client/input/interruptions.hpp"

// Under X11 the window manager moves a window, and Keyboard hears keys before any input method.
namespace tutti {

struct Interruptions::State {};

// NOLINTNEXTLINE(performance-unnecessary-value-param): Windows keeps it.
Interruptions::Interruptions(sf::WindowHandle /*window*/, std::function<void()> /*keep_going*/) {}
Interruptions::~Interruptions() = default;

void Interruptions::set_steering(bool /*is_steering*/) {}

}  // namespace tutti
