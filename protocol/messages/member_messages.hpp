#pragma once

#include "protocol/messages/messages.hpp"
#include "shared/core/key_pair.hpp"

// What a member of a community posts to its centre, and what the centre answers.
namespace tutti {

inline constexpr std::string_view kMemberPath = "/api/v1/members";
inline constexpr std::size_t kMaxMemberMessageBytes = std::size_t{256} << 10;
inline constexpr std::size_t kMaxCentreMessageBytes = std::size_t{64} << 20;
inline constexpr std::size_t kMaxAnnouncedRooms = 1024;
inline constexpr std::size_t kMaxCommunityBans = 100'000;
inline constexpr std::size_t kMaxRulingsAtOnce = 32;
inline constexpr std::size_t kMaxOrdersAtOnce = 32;
// What a member shows of its rooms. The rest are on its own page.
inline constexpr std::size_t kMaxRoomsShown = 128;
inline constexpr std::size_t kMaxPlayersShown = 1024;

// ---- From a member

// Asks for nothing but the heading of a CentreMessage, which every other message needs.
struct Greeting {};

struct AnnouncedRoom {
  std::uint64_t number = 0;  // No other room has it while the server runs.
  std::string name;
  bool standing = false;
  std::optional<RoomCode> code;  // The one that it has, which a centre that restarts gives again.
};

struct Announcement {
  ListedServer server;  // An empty host stands for the address that this comes from.
  bool draining = false;
  std::vector<AnnouncedRoom> rooms;
  bool retiring = false;  // It is to empty, so it is shown only while no other server has room.
};

struct CheckIn {
  Hash64 bans_version;  // That of the bans which the member has.
  std::optional<Announcement> announcement;
};

// Takes the server off the list.
struct Goodbye {};

// A player's question about the boards.
struct RelayedQuestion {
  PublicKey asker;
  Bytes message;  // A ClientMessage.
};

struct WantRanks {
  MatchId match;
};

// Where a moderator of the member has left one of its runs.
struct Ruling {
  std::int64_t number = 0;  // In the member's audit log.
  MatchId match;
  Slot slot;
  bool is_struck = false;
  std::string who;
  std::string reason;
};

struct Rulings {
  std::vector<Ruling> rulings;
};

// A member that drains asks where a room can go on. With no name, it asks for those in no room.
// The answer is a RoomFound, or Acknowledged if no server has room.
struct WantRefuge {
  AnnouncedRoom room;
  int players = 0;
  std::vector<std::string> levels;
  std::uint32_t upload_bytes = 0;
  std::uint32_t protocol_version = kProtocolVersion;
  std::uint32_t rules_version = kRulesVersion;
};

struct PassedReport {
  std::string server_name;
  std::int64_t number = 0;  // In the member's own list.
  PlayerReport report;
};

// While a moderator of the centre looks at the rooms. The answer is Orders.
struct RoomsNow {
  std::string server_name;
  std::vector<LiveRoom> rooms;
};

using MemberRequest = std::variant<Greeting, CheckIn, Goodbye, RelayedQuestion, WantRanks, Rulings,
                                   WantRefuge, PassedReport, RoomsNow>;

// Tells apart the servers that share one signing key.
struct MemberId {
  PublicKey signer;
  std::uint64_t instance = 0;  // It is drawn at each start.

  friend auto operator<=>(const MemberId&, const MemberId&) = default;
};

struct MemberMessage {
  MemberId sender;
  PublicKey identity;
  Signature endorsement;  // With it, the identity vouches for the signer.
  // These two keep a message from being used at another centre, or later. The time is by the
  // centre's clock, so that the member's may be wrong.
  PublicKey centre;
  std::int64_t sent_at_ms = 0;
  MemberRequest request;

  [[nodiscard]] bool is_endorsed() const;
};

[[nodiscard]] Signature endorse(const KeyPair& identity, const PublicKey& signer);

// `signer` is the key that the message names.
[[nodiscard]] Bytes encode_member_message(const MemberMessage& message, const KeyPair& signer);
// It leaves the signature to `is_signed_by_member`, so that a flood can be refused more cheaply.
Result<MemberMessage> decode_member_message(ByteView bytes);
[[nodiscard]] bool is_signed_by_member(ByteView bytes, const PublicKey& signer);

// ---- From the centre

struct Acknowledged {};

struct CommunityBan {
  std::string subject;  // A key, an address or a range.
  std::string reason;
  std::int64_t since = 0;  // Both are in seconds since 1970, by the centre's clock.
  std::optional<std::int64_t> until;
};

enum class ListingState : std::uint8_t { unknown, being_checked, listed, refused };

struct GivenCode {
  std::uint64_t room = 0;
  RoomCode code;
};

struct CheckedIn {
  bool is_trusted = false;
  ListingState listing = ListingState::unknown;
  std::string why_refused;
  std::vector<GivenCode> codes;  // Only an announcement is answered with them.
  Hash64 bans_version;
  std::optional<std::vector<CommunityBan>> bans;  // Only for a trusted member that lacks them.
  std::uint32_t news_interval_ms = 0;  // How soon a mere change of load is worth an announcement.
  std::vector<RunStruck> strikes;      // They come with the bans.
  bool wants_rooms = false;
};

// Each is a ServerMessage: the answer to a RelayedQuestion, or a RunRank for each slot of a match.
struct ForPlayers {
  std::vector<Bytes> messages;
};

struct Ruled {
  std::vector<std::string> objections;  // One for each ruling that the centre will never take.
};

struct Orders {
  std::vector<Order> orders;
  std::uint32_t look_again_ms = 0;  // 0 once nobody looks at the rooms.
};

using CentreReply = std::variant<Acknowledged, CheckedIn, ForPlayers, Ruled, RoomFound, Orders>;

struct CentreMessage {
  NamedServer centre;
  std::int64_t now_ms = 0;  // Since 1970.
  CentreReply reply;
};

[[nodiscard]] Bytes encode_centre_message(const CentreMessage& message);
Result<CentreMessage> decode_centre_message(ByteView bytes);

}  // namespace tutti
