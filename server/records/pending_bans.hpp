#pragma once

#include "server/records/moderation.hpp"

// The bans that a server has put in force, but that its database could not take. They wait in a
// file of their own, which outlasts the restart that mending the database needs.
namespace tutti {

inline constexpr std::string_view kPendingBansFile = "pending-bans.tsv";
inline constexpr std::size_t kMaxPendingBans = 1000;
inline constexpr UnixTime kLatestBanTime = UnixTime{1} << 40;

// Reads the subject of a ban: a whole key, an address or a range.
Result<BanTarget> parse_ban_subject(std::string_view subject);
[[nodiscard]] std::string ban_subject(const BanTarget& target);

// A member of a community keeps its centre's bans in a file of the same form.
inline constexpr std::string_view kCommunityBansFile = "community-bans.tsv";

// None if there is no file. None of them has a number yet.
Result<std::vector<Decision>> read_pending_bans(const std::filesystem::path& data_dir,
                                                std::string_view name = kPendingBansFile);
// Removes the file if there are none. Their texts must be printable.
Status write_pending_bans(const std::filesystem::path& data_dir, const std::vector<Decision>& bans,
                          std::string_view name = kPendingBansFile);

}  // namespace tutti
