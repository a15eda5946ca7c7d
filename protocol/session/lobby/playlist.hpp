#pragma once

#include "protocol/session/hub_config.hpp"

namespace tutti {

// Gives the server's level of that name, or the upload, or null.
[[nodiscard]] std::shared_ptr<const OfferedLevel> level_named(
    const std::string& name, const HubConfig& config,
    const std::shared_ptr<const OfferedLevel>& uploaded);

// A room's settings, with the levels that they name.
class Playlist {
 public:
  // `uploaded` may be null. Refuses a name that is neither its nor one of the server's levels'.
  static Result<Playlist> resolve(RoomSettings settings, const HubConfig& config,
                                  const std::shared_ptr<const OfferedLevel>& uploaded);
  // Leaves such names out instead.
  static Playlist of_what_exists(RoomSettings settings, const HubConfig& config,
                                 const std::shared_ptr<const OfferedLevel>& uploaded);

  [[nodiscard]] const RoomSettings& settings() const { return settings_; }
  [[nodiscard]] const std::shared_ptr<const OfferedLevel>& current() const {
    return detour_ ? detour_ : levels_[at_];
  }
  [[nodiscard]] bool is_at_upload() const { return current()->summary.name == kUploadedLevel; }
  [[nodiscard]] const OfferedLevel& scheduled() const { return *levels_[at_]; }
  // That level is played next, and then the list goes on. Null goes back to the list at once.
  void take_detour(std::shared_ptr<const OfferedLevel> level) { detour_ = std::move(level); }
  void advance();
  // Goes on from where `earlier` is, if it has that level too.
  void take_up_from(const Playlist& earlier);

  // All but the players and the id. `random_bits` gives the seed if nothing else does.
  [[nodiscard]] MatchHeader header(std::uint64_t random_bits) const;

 private:
  Playlist() = default;

  RoomSettings settings_;
  std::vector<std::shared_ptr<const OfferedLevel>> levels_;
  std::size_t at_ = 0;
  std::shared_ptr<const OfferedLevel> detour_;
};

}  // namespace tutti
