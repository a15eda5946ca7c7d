#pragma once

#include <filesystem>

#include "protocol/messages/messages.hpp"

namespace tutti {

// The players whom this profile has let into a game that it hosted, and who need not ask again.
// Each is one file in `folder`, named by the key and holding the name, so that two windows cannot
// undo each other's changes.
class GuestList {
 public:
  explicit GuestList(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] bool has(const PublicKey& key) const;
  Status add(const PlayerInfo& guest);
  Status remove(const Fingerprint& guest);

 private:
  std::filesystem::path folder_;
};

}  // namespace tutti
