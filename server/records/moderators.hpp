#pragma once

#include "server/records/moderation.hpp"

namespace tutti {

// Who may sign in to the web page. Only the digests of their secrets are stored.

inline constexpr std::size_t kMaxModerators = 256;
inline constexpr std::size_t kMaxModeratorNameBytes = 32;
inline constexpr int kMaxSessionsEach = 8;  // Another ends the oldest.
inline constexpr UnixTime kLinkSeconds = UnixTime{3} * 86'400;
inline constexpr UnixTime kSessionSeconds = UnixTime{7} * 86'400;

enum class Role : std::uint8_t {
  moderator,  // Decides on runs, players and reports.
  runner,     // Also runs the server. People know it as "operator".
};
[[nodiscard]] constexpr std::string_view role_name(Role role) {
  return role == Role::runner ? "operator" : "moderator";
}

struct Moderator {
  std::string name;
  Role role = Role::moderator;
  UnixTime added_at = 0;
};

struct ModeratorSecrets {
  std::string token;  // It lasts until they are removed.
  std::string link;   // It opens one session.
};

// Both enter the audit log.
Result<ModeratorSecrets> add_moderator(Store& store, std::string_view name, Role role,
                                       const Author& author);
Result<Decision> remove_moderator(Store& store, std::string_view name, const Author& author);
Result<std::vector<Moderator>> list_moderators(Store& store);

// Whose token or session that is, if anyone's.
Result<std::optional<Moderator>> find_moderator(Store& store, std::string_view secret,
                                                UnixTime now);

struct SignedIn {
  Moderator moderator;
  std::string session;
};
// Takes a token, or uses up a link's secret. It enters the audit log.
Result<std::optional<SignedIn>> sign_in(Store& store, std::string_view secret, UnixTime now);
Status sign_out(Store& store, std::string_view session);

}  // namespace tutti
