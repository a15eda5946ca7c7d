#pragma once

#include "client/audio/match_audio.hpp"
#include "client/input/controls.hpp"
#include "client/input/gamepads.hpp"
#include "client/profile/couch_people.hpp"
#include "client/profile/history.hpp"
#include "client/profile/settings.hpp"
#include "client/reach/known_communities.hpp"
#include "client/render/canvas.hpp"
#include "client/screens/level_loader.hpp"
#include "client/screens/parts/chat_box.hpp"
#include "client/screens/replay_file.hpp"
#include "client/screens/state/board_choice.hpp"
#include "client/screens/state/clip_export.hpp"
#include "client/screens/state/couch.hpp"
#include "client/screens/state/difficulties.hpp"
#include "client/screens/state/visit.hpp"
#include "client/screens/state/way_to_play.hpp"

namespace tutti {

class Screen;

struct PlayerFiles {
  std::filesystem::path settings;
  std::filesystem::path own_levels;
  std::filesystem::path level_cache;
  std::filesystem::path local_server;
  std::filesystem::path history;
  std::filesystem::path desyncs;
  std::filesystem::path communities;
  std::filesystem::path favourites;
  std::filesystem::path couch;
  std::filesystem::path clips;
  std::filesystem::path seen_strikes;
};

// Where a screen wants to go. It happens after the frame, so that no screen loses what it shows.
using Destination = std::variant<Place, VisitPlan, CodePlan, ReplayToWatch>;

// What the menus were last set to, for as long as the program runs.
struct MenuMemory {
  std::size_t level = 0;
  std::optional<LevelId> level_to_follow;  // If Play finds it selected, it starts the one after.
  std::optional<Way> way;                  // Until one is chosen, the first on offer is.
  MatchOptions options;
  LevelTime practice_from;
  int bots = 0;
  bool are_bots_flawless = false;
  std::string address;
  std::size_t replay = 0;
  BoardChoice boards;
};

// What all screens share.
struct Context {
  // What the player is called if they have chosen no name.
  [[nodiscard]] std::string default_name() const {
    return "Player " + visitor.identity.public_key().hex().substr(0, 4);
  }

  // A line that cannot be used becomes the notice.
  [[nodiscard]] std::vector<SavedServer> read(const SavedServers& saved) {
    std::vector<std::string> faults;
    std::vector<SavedServer> servers = saved.read(faults);
    if (!faults.empty()) notice = faults.front();
    return servers;
  }

  void rename(std::string_view name) {
    visitor.name = settings.name = name.empty() ? default_name() : std::string{name};
    has_name = true;
  }

  void notice_failure(const Status& outcome) {
    if (!outcome) notice = outcome.error().message;
  }

  PlayerFiles files;
  Visitor visitor;
  Settings settings;
  Fonts& fonts;
  // Where a hosted game listens, and whose network is searched. Every address if unset.
  std::optional<IpAddress> bind;
  KnownCommunities communities{files.communities};
  SavedServers favourites{SavedServers::Kind::favourites, files.favourites};
  History history{files.history};
  LevelLoader levels;
  Difficulties difficulties;
  Gamepads pads;
  Controls controls;
  Couch couch;
  CouchPeople people{files.couch};
  ClipExport clip;
  ChatBox chat;               // Its draft outlasts a screen.
  bool was_typing = false;    // When the latest match ended.
  bool is_in_a_room = false;  // Others can be in it, too.
  MatchAudio audio{AudioSettings{}};
  MenuMemory memory;
  bool has_name = false;  // If not, the menu asks for one.
  // The studio is built on these screens, so the program supplies it.
  std::function<std::unique_ptr<Screen>()> make_studio_screen;
  std::optional<LoadedLevel> level_to_host;  // From the studio, to which hosting then leads back.

  std::optional<Destination> destination;
  std::optional<std::string> notice;  // Shown over any screen for some seconds.
  std::optional<Error> failure;       // A screen could not find the server that it looked for.
  // A screen may say here, in each frame, what is open on it. `--report-screens` prints that.
  std::string showing;
};

}  // namespace tutti
