#pragma once

#include "client/screens/context.hpp"
#include "client/ui/ui.hpp"

namespace tutti {

// "●●○○○  Easy".
[[nodiscard]] std::string difficulty_in_words(int difficulty);

// The levels that can be played on this machine: the built-in ones, the player's own, and those
// that came from servers.
class LevelMenu {
 public:
  static constexpr std::size_t kMaxDownloads = 200;

  explicit LevelMenu(Context& context);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] ListRow row(std::size_t index) const;
  // As LevelLoader::fetch.
  [[nodiscard]] const Result<ReadyLevel>* fetch(std::size_t index);
  // Learns a little more of these rows in each frame.
  void look_at(std::size_t first, std::size_t count);

 private:
  struct Entry {
    LevelLoader::Source source;
    std::string title;
    bool is_seen = false;  // It has been loaded once, and so has its id unless it cannot be read.
    std::optional<LevelId> id;
  };

  Context& context_;
  std::vector<Entry> entries_;
};

}  // namespace tutti
