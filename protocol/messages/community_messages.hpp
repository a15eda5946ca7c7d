#pragma once

#include <variant>
#include <vector>

#include "protocol/address/address.hpp"
#include "protocol/messages/room_code.hpp"
#include "shared/core/ids.hpp"
#include "shared/core/result.hpp"

// The messages by which a game finds the servers and rooms of a community.
namespace tutti {

// All that it takes to reach a server and to know it. A community goes by its centre's.
struct NamedServer {
  std::string name;
  // A server may not know how others reach its machine. So on the wire, an empty host stands for
  // the one at which the sender was reached.
  HostPort address;
  PublicKey key;

  friend bool operator==(const NamedServer&, const NamedServer&) = default;

  // Fills in what the address leaves to the sender's.
  void complete_from(const HostPort& sender) {
    if (address.host.empty()) address.host = sender.host;
  }
};

// ---- The list of servers

inline constexpr std::size_t kMaxListedServers = 2000;
// The list shows this much of each server, so that all of it fits a connection's queue.
inline constexpr std::size_t kMaxOpenRoomsShown = 4;
inline constexpr std::size_t kMaxLevelsShown = 8;
inline constexpr std::size_t kMaxShownTitleBytes = 40;
inline constexpr std::size_t kMaxServerListBytes = std::size_t{8} << 20;

// A room that anyone may walk into.
struct OpenRoom {
  std::string name;
  std::string level_title;
  std::string mode;  // By name, so that a game can list a server that is newer than itself.
  int players = 0;   // Bots included.
  int bots = 0;
  int capacity = 0;
  bool playing = false;

  friend bool operator==(const OpenRoom&, const OpenRoom&) = default;
};

struct ListedServer : NamedServer {
  std::optional<IpAddress> ip;  // Where it was found, so that a ping needs no look-up.
  std::string version;
  std::uint32_t protocol_version = 0;
  std::uint32_t rules_version = 0;
  int players = 0;  // Bots included.
  int bots = 0;
  int max_players = 0;
  int rooms = 0;
  int rooms_to_spare = 0;
  std::vector<OpenRoom> open_rooms;  // Those with the most people come first.
  std::vector<std::string> levels;   // By name.
  std::uint32_t max_upload_bytes = 0;
  bool locked = false;  // By a password or an allow list.
  bool ranked = false;  // Its matches reach the community's boards.
  bool hosted = false;  // By a player, from inside their game.

  friend bool operator==(const ListedServer&, const ListedServer&) = default;
};

struct ServerList {
  std::string name;  // The community's.
  std::vector<ListedServer> servers;

  friend bool operator==(const ServerList&, const ServerList&) = default;
};

// Compressed, as ServerListParts carry it.
[[nodiscard]] Bytes encode_server_list(const ServerList& list);
Result<ServerList> decode_server_list(ByteView bytes);

// ---- From a game to a centre, in place of a hello. The centre answers and hangs up.

// The key of a client that has shown none. It may ask these questions, but cannot say hello.
inline constexpr PublicKey kNobody{};

struct FindServers {
  friend bool operator==(FindServers, FindServers) = default;
};

struct FindRoom {
  RoomCode code;

  friend bool operator==(const FindRoom&, const FindRoom&) = default;
};

using CentreQuestion = std::variant<FindServers, FindRoom>;

// ---- The answers

struct ServerListPart {
  Bytes bytes;
  bool is_last = true;

  friend bool operator==(const ServerListPart&, const ServerListPart&) = default;
};

struct RoomFound {
  NamedServer server;
  std::string room;

  friend bool operator==(const RoomFound&, const RoomFound&) = default;
};

// The question reached a member, and is for its centre.
struct Referral {
  NamedServer centre;

  friend bool operator==(const Referral&, const Referral&) = default;
};

}  // namespace tutti
