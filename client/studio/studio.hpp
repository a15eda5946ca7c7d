#pragma once

#include "client/screens/screen.hpp"
#include "client/studio/studio_folders.hpp"

namespace sf {
class Event;
}

// The level editor. model/ holds the open level and every edit, with no drawing; panels/ shows it
// with Dear ImGui, through the widgets of gui/.
namespace tutti::studio {

// The level editor. It outlives its screen, so that a level stays open while it is being hosted.
class Studio {
 public:
  // `context` must outlive it.
  Studio(Context& context, StudioFolders folders);
  ~Studio();

  // A path, where a new level starts if there is none, or a built-in level's name. Without this the
  // studio asks what to open.
  Status open(const std::string& source);
  [[nodiscard]] std::unique_ptr<Screen> make_screen();
  // Ignored unless its screen is showing.
  void handle(const sf::Event& event);
  // Gives false, and asks the player, if that would drop unsaved work.
  [[nodiscard]] bool may_quit();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti::studio
