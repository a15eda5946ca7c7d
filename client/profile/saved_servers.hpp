#pragma once

#include <filesystem>
#include <vector>

#include "protocol/link/invite.hpp"

namespace tutti {

struct SavedServer {
  Invite invite;
  std::string name;

  friend bool operator==(const SavedServer&, const SavedServer&) = default;
};

// A player's communities or favourites, in a file with an invite and a name on each line. Several
// windows may share it.
class SavedServers {
 public:
  // A community is known by its centre's key, wherever that is. A fleet's servers share one key, so
  // a favourite is known by its address.
  enum class Kind : std::uint8_t { communities, favourites };

  static constexpr std::size_t kMaxCommunities = 16;
  static constexpr std::size_t kMaxFavourites = 100;

  SavedServers(Kind kind, std::filesystem::path file) : kind_(kind), file_(std::move(file)) {}

  // A line that cannot be used adds a sentence to `faults`, and stays in the file.
  [[nodiscard]] std::vector<SavedServer> read(std::vector<std::string>& faults) const;
  // It takes the place of the same one, if that is there.
  Status add(const SavedServer& server) const;
  Status remove(const Invite& invite) const;

 private:
  [[nodiscard]] Result<SavedServer> parse(std::string_view line) const;
  [[nodiscard]] bool names(std::string_view line, const Invite& invite) const;
  [[nodiscard]] std::size_t limit() const {
    return kind_ == Kind::communities ? kMaxCommunities : kMaxFavourites;
  }

  Kind kind_;
  std::filesystem::path file_;
};

}  // namespace tutti
