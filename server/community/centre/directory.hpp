#pragma once

#include <functional>

#include "server/community/centre/objections.hpp"
#include "server/community/centre/room_codes.hpp"

namespace tutti {

enum class Trust : std::uint8_t { stranger, trusted, own };

// Who has sent a message whose signature holds.
struct Caller {
  MemberId id;
  PublicKey identity;
  IpAddress from;
  Trust trust = Trust::stranger;
};

// A server is listed only once its identity has been seen at its address.
struct ListingProbe {
  MemberId server;
  HostPort address;
  PublicKey identity;

  friend bool operator==(const ListingProbe&, const ListingProbe&) = default;
};

// The servers that have announced themselves to a centre. It holds no socket or clock.
class ServerDirectory {
 public:
  static constexpr Duration kLifetime = std::chrono::seconds{45};  // Of an announcement.
  static constexpr Duration kProbeAgainAfter = std::chrono::seconds{10};
  // A server that has been silent for longer is sent no room, although it is still listed.
  static constexpr Duration kRecent = std::chrono::seconds{10};
  static constexpr std::size_t kMaxProbes = 64;  // At once. Strangers get a quarter of them.
  // These limit the servers that the centre does not trust.
  static constexpr std::size_t kMaxStrangers = 500;
  static constexpr std::size_t kMaxStrangersOfOneAddress = 8;
  static constexpr std::size_t kMaxRoomsOfStranger = 128;
  static constexpr std::uint16_t kLowestPortOfStranger = 1024;

  // `objections` must outlive it.
  explicit ServerDirectory(ObjectionCounts& objections) : objections_(objections) {}

  // Gives the codes of its rooms, once it is listed. A refusal takes it off the list.
  Result<std::vector<GivenCode>> announce(const Caller& caller, Announcement news, Instant now);
  // Gives its state, and why it is refused if it is.
  std::pair<ListingState, std::string> hear_from(const MemberId& server, Instant now);
  void withdraw(const MemberId& server);
  // Drops those whose time is over, and those for whom `may_stay` gives false.
  void sweep(const std::function<bool(const Caller&)>& may_stay, Instant now);

  // Each must be answered with `probed`.
  [[nodiscard]] std::vector<ListingProbe> take_probes();
  void probed(const ListingProbe& probe, const Result<IpAddress>& found, Instant now);

  // The trusted come first, and then those with the most people. An empty host stands for the
  // centre's own machine.
  [[nodiscard]] std::vector<ListedServer> list() const;
  [[nodiscard]] std::optional<RoomFound> find(const RoomCode& code) const;
  // Picks the server on which a room of `asker` is to go on. Nothing if none can take it.
  std::optional<RoomFound> find_refuge(const MemberId& asker, const WantRefuge& want, Instant now);

  // Whether it has announced that same identity already.
  [[nodiscard]] bool has_identity(const Caller& caller) const;
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t listed() const;
  [[nodiscard]] std::size_t codes() const { return codes_.size(); }
  // It rises whenever the list changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  struct Entry {
    Caller caller;
    ListedServer server;
    ListingProbe probe;
    ListingState state = ListingState::being_checked;
    std::string why_refused;
    bool is_draining = false;
    bool is_retiring = false;
    Instant announced_at;
    Instant heard_at;
    Instant probed_at;

    [[nodiscard]] bool is_shown() const { return state == ListingState::listed && !is_draining; }
    [[nodiscard]] bool has_room() const {
      return is_shown() && server.ranked && !server.locked && server.players < server.max_players &&
             server.rooms_to_spare > 0;
    }
  };

  Result<HostPort> address_to_probe(const Caller& caller, const HostPort& stated);
  Status check_room_for(const Caller& caller);
  [[nodiscard]] bool can_take(const Entry& entry, const WantRefuge& want, Instant now) const;

  ObjectionCounts& objections_;
  std::map<MemberId, Entry> entries_;
  std::map<MemberId, Trust> being_probed_;
  RoomCodes codes_;
  std::uint64_t revision_ = 0;
};

}  // namespace tutti
