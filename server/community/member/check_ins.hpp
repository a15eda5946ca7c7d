#pragma once

#include "server/community/member/centre_line.hpp"
#include "server/host/server.hpp"
#include "server/host/store_thread.hpp"

namespace tutti {

// Keeps a server in touch with its centre: announces it, and takes its rooms' codes and the bans.
class CheckIns {
 public:
  // With the second that a centre takes to notice a ban, that holds everywhere within 10 s.
  static constexpr Duration kInterval = std::chrono::milliseconds{7500};
  static constexpr Duration kAnnounceInterval = std::chrono::seconds{15};
  // A new room needs its code sooner, and a centre that was away is looked for more often.
  static constexpr Duration kShortestInterval = std::chrono::milliseconds{600};
  static constexpr Duration kRetryInterval = std::chrono::seconds{2};

  // All three must outlive it. `thread` takes every request that changes something at the centre.
  // With `awaits_address`, nothing is announced until the server has been advertised.
  CheckIns(Server& server, CentreLine& line, StoreThread& thread, bool awaits_address)
      : server_(server), line_(line), thread_(thread), awaits_address_(awaits_address) {}

  // Call it a few times a second.
  void advance(const ServerStatus& status);

  // The centre answered the latest check-in, and trusts this server.
  [[nodiscard]] bool is_in_touch() const { return trouble_.empty(); }
  [[nodiscard]] bool is_distrusted() const { return is_distrusted_; }
  // Players are told of the community only if it is of some use to them here.
  [[nodiscard]] bool belongs() const { return !is_distrusted_ || listing_ == ListingState::listed; }
  [[nodiscard]] bool may_be_listed() const { return announced_.has_value(); }
  // Whether the centre has asked to see the rooms since the last call.
  [[nodiscard]] bool take_wish_for_rooms() { return std::exchange(wants_rooms_, false); }
  void describe(CommunityStatus& status) const;

 private:
  [[nodiscard]] bool wants_listing() const;
  [[nodiscard]] Announcement announcement_of(const ServerStatus& status) const;
  [[nodiscard]] bool is_urgent(const Announcement& news) const;
  void say_goodbye();
  void check_in(std::optional<Announcement> news, Instant now);
  void take(const CheckedIn& answer, bool has_announced);
  void take_bans(const std::vector<CommunityBan>& bans, const std::vector<RunStruck>& strikes);
  void note_trouble(std::string trouble);
  void note_listing(ListingState listing, const std::string& why_refused);

  Server& server_;
  CentreLine& line_;
  StoreThread& thread_;
  const bool awaits_address_;

  bool is_asking_ = false;
  Instant asked_at_;
  Instant announced_at_;
  Duration news_interval_{};
  int failures_ = 0;  // In a row.
  std::optional<Announcement> announced_;
  ListingState listing_ = ListingState::unknown;
  std::string why_refused_;
  Hash64 bans_version_;
  bool is_distrusted_ = false;
  bool wants_rooms_ = false;
  std::string trouble_ = "the centre has not answered yet";
};

}  // namespace tutti
