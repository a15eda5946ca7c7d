#pragma once

#include "protocol/session/hub_config.hpp"

namespace tutti {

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
  [[nodiscard]] const std::shared_ptr<const OfferedLevel>& current() const { return levels_[at_]; }
  [[nodiscard]] bool is_at_upload() const { return current()->summary.name == kUploadedLevel; }
  void advance() { at_ = (at_ + 1) % levels_.size(); }
  // Goes on from where `earlier` is, if it has that level too.
  void take_up_from(const Playlist& earlier);

  // All but the players and the id. `random_bits` gives the seed if nothing else does.
  [[nodiscard]] MatchHeader header(std::uint64_t random_bits) const;

 private:
  Playlist() = default;

  RoomSettings settings_;
  std::vector<std::shared_ptr<const OfferedLevel>> levels_;
  std::size_t at_ = 0;
};

}  // namespace tutti
