#pragma once

#include <deque>
#include <map>

#include "protocol/session/hub_snapshot.hpp"
#include "server/records/moderation.hpp"

// Works out whom `admin kick`, `ban` and `unban` mean. Players choose their names, and may choose
// one that looks like an address or a key, so a text that can be read in two ways is refused.
namespace tutti {

// What `--as` says the text is.
enum class TargetKind : std::uint8_t { any, name, key, address };

// Takes "name", "key", "address", or nothing.
Result<TargetKind> parse_target_kind(std::string_view word);

struct TargetQuery {
  std::string text;
  TargetKind kind = TargetKind::any;
  std::vector<PlayerSnapshot> present;
  std::vector<PublicKey> known_keys;    // Others that the text may be the beginning of.
  std::vector<PublicKey> former_names;  // The keys that have had the text as their name.

  // Adds what the database knows of the text.
  Status consult(Store& store);
};

// A player who is present, by name or by at least the first four digits of their key.
Result<PlayerInfo> find_present_player(const TargetQuery& query);

// Takes a player who is here, a whole key, at least eight digits of a known key, an address or a
// range.
Result<BanTarget> find_ban_target(const TargetQuery& query);

// Remembers the latest names that look like an address or a key, because their bearer may leave
// just before the operator types one.
class LookalikeNames {
 public:
  static constexpr std::size_t kMaxNames = 4096;

  void note(const std::vector<PlayerSnapshot>& players);
  [[nodiscard]] std::optional<PublicKey> bearer_of(const std::string& name) const;

 private:
  std::map<std::string, PublicKey> bearers_;
  std::deque<std::string> oldest_first_;
};

}  // namespace tutti
