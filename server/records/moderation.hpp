#pragma once

#include <variant>

#include "protocol/address/address_range.hpp"
#include "protocol/messages/conduct_messages.hpp"
#include "server/records/records.hpp"

// Strikes, bans, trust and purges are nothing but entries of the audit log, which only grows. For
// each subject the latest entry that was not undone is in force.
namespace tutti {

inline constexpr std::size_t kMaxReasonBytes = 512;
inline constexpr std::size_t kMaxModeratorBytes = 64;

enum class Action : std::uint8_t {
  clear,
  strike,
  ban,
  unban,
  trust,
  withdraw,
  purge,
  undo,
  // The rest are notes: they say what was done, put nothing in force, and cannot be undone.
  appoint,
  remove,
  sign_in,
  settle,
  kick,
  mute,
  unmute,
  say,
  end,
  close,
  drain,
  resume,  // As OrderKind has them.
};

[[nodiscard]] std::string_view action_name(Action action);

// Neither text may be empty or over its limit.
struct Author {
  std::string who;
  std::string reason;
  UnixTime at = unix_now();
};

struct Decision {
  std::int64_t number = 0;  // From 1.
  Action action = Action::clear;
  std::string subject;  // A run, key, address range or board. An undo repeats its target's.
  Author author;
  std::optional<UnixTime> until;  // When a ban expires, if it does.
  std::optional<std::int64_t> undoes;
  bool undone = false;
};

using BanTarget = std::variant<PublicKey, AddressRange>;

// A whole key, the fingerprint of one that has played, an address or a range.
Result<BanTarget> resolve_ban_target(Store& store, std::string_view text);

// Clearing settles a run's flags; striking also takes it off its board.
Result<Decision> clear_run(Store& store, const RunId& run, const Author& author);
Result<Decision> strike_run(Store& store, const RunId& run, const Author& author);

// A key that is banned for good also leaves the boards.
Result<Decision> ban(Store& store, const BanTarget& target, std::optional<UnixTime> until,
                     const Author& author);
Result<Decision> unban(Store& store, const BanTarget& target, const Author& author);

// A purge takes the runs of matches that began by `author.at` off the boards and the public lists,
// and retention stops sparing them. Later runs count as usual.
Result<Decision> purge_board(Store& store, const BoardId& board, const Author& author);
Result<Decision> purge_player(Store& store, const PublicKey& player, const Author& author);

Result<Decision> trust_key(Store& store, const PublicKey& key, const Author& author);
// The key that the server signs with now is refused: rotate it first.
Result<Decision> withdraw_key(Store& store, const PublicKey& key, const Author& author);
// Call it at each start, and on rotating. Former keys stay trusted. A key that was withdrawn stays
// so, and gives an Error.
Status adopt_own_key(Store& store, const PublicKey& key);

// Puts back what was in force before. Only a decision that is in force can be undone.
Result<Decision> undo_decision(Store& store, std::int64_t number, const Author& author);

// Enters an order that was carried out here, or that was asked of the member that `server` names.
Status note_order(Store& store, const Order& order, std::string_view server = {});

// Those in force from the last kStrikeNoticeDays, the latest first.
Result<std::vector<RunStruck>> recent_strikes(Store& store, UnixTime now);

// The latest first. Only subjects that begin with `subject` are given.
Result<std::vector<Decision>> audit_log(Store& store, std::string_view subject = {},
                                        const PageRange& range = {});
// The bans that hold at `now`, the latest first.
Result<std::vector<Decision>> bans_in_force(Store& store, UnixTime now);

struct WitnessKey {
  PublicKey key;
  bool trusted = false;  // Else withdrawn.
  bool is_own = false;   // The server signs with it now.
  int matches = 0;
  Decision decision;
};

Result<std::vector<WitnessKey>> witness_keys(Store& store);
Result<std::vector<PublicKey>> trusted_keys(Store& store);

}  // namespace tutti
