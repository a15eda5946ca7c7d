#pragma once

#include <mutex>
#include <set>

#include "protocol/link/key_probe.hpp"
#include "protocol/session/bans.hpp"
#include "server/community/centre/member_gate.hpp"
#include "server/community/centre/room_watch.hpp"
#include "server/host/community_link.hpp"
#include "server/host/store_thread.hpp"
#include "server/records/moderation.hpp"

namespace tutti {

struct CentreTerms {
  NamedServer self;
  bool open_listing = false;
};

// Answers a community's members, and the games that look for its servers and rooms.
class Centre {
 public:
  // An address may ask for the list, or give a code that no room has, this many times at once, and
  // then once in each interval.
  static constexpr int kListBurst = 30;
  static constexpr Duration kListInterval = std::chrono::milliseconds{200};
  static constexpr int kGuessBurst = 10;
  static constexpr Duration kGuessInterval = std::chrono::seconds{10};
  // A member may announce a change of load after this long for each server in the directory, so
  // that a small community's list is fresh and a large one's centre is not swamped.
  static constexpr std::uint32_t kNewsMsPerServer = 20;
  // A list is sent again for this long for each server in it, however it has changed.
  static constexpr Duration kListAgePerServer = std::chrono::milliseconds{5};

  // Blocks while it reads whom it trusts.
  Centre(EventLoop& loop, std::filesystem::path data_dir, CentreTerms terms);

  // ---- On the loop's thread
  void set_terms(const CentreTerms& terms);
  void set_bans(const std::vector<Decision>& bans, std::vector<RunStruck> strikes);
  Result<std::vector<Bytes>> answer(const CentreQuestion& question, const PeerAddress& from);

  // ---- From any thread. See CommunityService.
  Result<Bytes> answer_member(ByteView bytes, const IpAddress& from);
  [[nodiscard]] std::shared_ptr<const std::string> servers_as_json(const std::string& host);
  std::vector<ServerRooms> rooms_of_members();
  Result<std::string> order_member(const std::string& id, const Order& order);
  // Whether it lists anyone, would list strangers, or has heard from a member.
  [[nodiscard]] bool is_in_use() const;
  void describe(CommunityStatus& status) const;
  // The messages of this server itself bear it. They never leave the process.
  [[nodiscard]] std::uint64_t own_instance() const { return own_instance_; }

 private:
  // The list in one form, with what tells when to make it again.
  template <class Form>
  struct Cached {
    Form form{};
    std::optional<std::uint64_t> revision;
    Instant good_until;
  };

  Result<Caller> admit(const MemberMessage& message, ByteView bytes, const IpAddress& from);
  Result<CentreReply> reply_to(const Caller& caller, MemberMessage& message);
  CheckedIn check_in(const Caller& caller, CheckIn news);
  Status check_may_be_listed(const Caller& caller);
  Error object(Objection cause, std::string reason);
  [[nodiscard]] Trust trust_in(const MemberId& id) const;
  template <class Form>
  std::optional<std::vector<ListedServer>> list_unless_cached(Cached<Form>& cache);
  Result<std::vector<Bytes>> answer_with_list(const PeerAddress& from);
  Result<std::vector<Bytes>> answer_with_room(const RoomCode& code, const PeerAddress& from);
  void start_probes();
  void keep_house();

  const std::filesystem::path data_dir_;
  const std::uint64_t own_instance_ = random_word();

  mutable std::mutex
      mutex_;  // It guards this group, and is never held for the disk or a signature.
  CentreTerms terms_;
  std::set<PublicKey> trusted_;
  std::vector<CommunityBan> bans_;
  std::vector<RunStruck> strikes_;
  Hash64 bans_version_;
  RoomWatch rooms_;
  HubBans banned_;
  ObjectionCounts objections_;
  MemberGate gate_{objections_};
  ServerDirectory directory_{objections_};
  std::uint64_t announcements_ = 0;
  bool has_members_ = false;

  std::mutex json_mutex_;
  Cached<std::string> json_;
  std::shared_ptr<const std::string> latest_json_;  // It names this machine as `latest_json_host_`.
  std::string latest_json_host_;

  // Only the loop's thread touches the rest.
  EventLoop& loop_;
  Cached<std::vector<Bytes>> list_parts_;
  AttemptLimiter list_requests_{kListBurst, kListInterval};
  AttemptLimiter guesses_{kGuessBurst, kGuessInterval};
  std::map<MemberId, KeyProbe> probes_;
  std::int64_t trust_read_at_ = -1;  // The number of the latest decision then.
  Mailbox home_;
  Timer timer_;
  StoreThread thread_;
};

}  // namespace tutti
