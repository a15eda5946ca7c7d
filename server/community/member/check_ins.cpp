#include "server/community/member/check_ins.hpp"

#include <fmt/format.h>

#include "protocol/link/server_list.hpp"
#include "server/host/log.hpp"
#include "server/records/pending_bans.hpp"
#include "shared/core/text.hpp"

namespace tutti {

bool CheckIns::wants_listing() const {
  return server_.settings().listed && (!awaits_address_ || server_.advertised());
}

Announcement CheckIns::announcement_of(const ServerStatus& status) const {
  Announcement news{listing_of(status.hub, server_.public_address(), status.identity),
                    status.is_draining()};
  for (const RoomSnapshot& room : status.hub.rooms) {
    news.rooms.push_back({room.number, room.summary.name, room.summary.standing, room.code});
  }
  news.retiring = server_.advertised() && server_.advertised()->is_retiring;
  // Past the limit, the oldest rooms keep their codes.
  std::ranges::sort(news.rooms, {}, &AnnouncedRoom::number);
  news.rooms.resize(std::min(news.rooms.size(), kMaxAnnouncedRooms));
  return news;
}

bool CheckIns::is_urgent(const Announcement& news) const {
  if (!announced_ || news.server.address != announced_->server.address) return true;
  if (listing_ != ListingState::listed) return listing_ != ListingState::refused;
  return news.draining != announced_->draining ||
         !std::ranges::equal(news.rooms, announced_->rooms, {}, &AnnouncedRoom::number,
                             &AnnouncedRoom::number);
}

void CheckIns::advance(const ServerStatus& status) {
  const Instant now = steady_now();
  const Duration since = now - asked_at_;
  if (is_asking_ || since < (failures_ > 0 ? kRetryInterval : kShortestInterval)) return;
  const bool is_due = failures_ > 0 || since >= kInterval;
  if (!wants_listing()) {
    if (announced_) return say_goodbye();
    if (is_due) check_in(std::nullopt, now);
    return;
  }
  Announcement news = announcement_of(status);
  const Duration age = now - announced_at_;
  const bool is_news = failures_ > 0 || is_urgent(news) || age >= kAnnounceInterval ||
                       (listing_ == ListingState::listed && news.server != announced_->server &&
                        age >= news_interval_);
  if (is_news || is_due) check_in(is_news ? std::optional{std::move(news)} : std::nullopt, now);
}

// If it is lost, the announcement still runs out.
void CheckIns::say_goodbye() {
  announced_.reset();
  note_listing(ListingState::unknown, "");
  server_.hub().operate().set_codes({});
  thread_.run([&line = line_] { return line.ask(Goodbye{}); }, [](const auto& /*answer*/) {});
}

void CheckIns::check_in(std::optional<Announcement> news, Instant now) {
  is_asking_ = true;
  asked_at_ = now;
  if (news) {
    announced_ = news;
    announced_at_ = now;
  }
  // The bans may be many and the line slow, so each failure earns the next try more time.
  const Duration patience = CentreLine::kPatience * std::min(1 + failures_, 15);
  const bool announces = news.has_value();
  thread_.run([&line = line_, request = CheckIn{bans_version_, std::move(news)},
               patience] { return line.ask_for<CheckedIn>(request, patience); },
              [this, announces](const Result<CheckedIn>& answer) {
                is_asking_ = false;
                failures_ = answer ? 0 : failures_ + 1;
                if (answer) return take(*answer, announces);
                note_trouble("the centre is away: " + answer.error().message);
              });
}

void CheckIns::take(const CheckedIn& answer, bool has_announced) {
  // A centre that has begun or ceased to trust this server lists it on other terms.
  if (std::exchange(is_distrusted_, !answer.is_trusted) != !answer.is_trusted && !has_announced)
    announced_at_ = {};
  note_trouble(answer.is_trusted
                   ? ""
                   : "the centre does not trust this server; there, run: tuttictl trust add " +
                         server_.signer().public_key().hex() + " --reason WHY");
  if (answer.bans) take_bans(*answer.bans, answer.strikes);
  wants_rooms_ = answer.wants_rooms;
  bans_version_ = answer.bans_version;
  news_interval_ = std::chrono::milliseconds{answer.news_interval_ms};

  // The centre keeps no note of some refusals, which hold until the next announcement.
  const bool stays_refused = listing_ == ListingState::refused && !has_announced &&
                             answer.listing == ListingState::unknown;
  if (!announced_ || stays_refused) return;
  // Codes come only in answer to an announcement, so one more is needed once it is listed.
  const bool lacks_codes =
      !has_announced && listing_ != ListingState::listed && answer.listing == ListingState::listed;
  note_listing(lacks_codes ? ListingState::being_checked : answer.listing, answer.why_refused);
  if (!has_announced || listing_ == ListingState::being_checked) return;
  std::map<std::uint64_t, RoomCode> codes;
  for (const GivenCode& given : answer.codes) codes.emplace(given.room, given.code);
  server_.hub().operate().set_codes(codes);
}

void CheckIns::take_bans(const std::vector<CommunityBan>& bans,
                         const std::vector<RunStruck>& strikes) {
  const UnixTime lead = line_.clock_lead().count();
  const UnixTime now = unix_now();
  std::vector<Decision> copied;
  for (const CommunityBan& ban : bans) {
    const Result<BanTarget> target = parse_ban_subject(ban.subject);
    const std::optional<UnixTime> until =
        ban.until ? std::optional{std::min(*ban.until + lead, kLatestBanTime)} : std::nullopt;
    if (!target || until.value_or(kLatestBanTime) <= now) continue;
    const std::string reason{trimmed(ban.reason).empty() ? "no reason given" : trimmed(ban.reason)};
    copied.push_back(
        {.action = Action::ban,
         .subject = ban_subject(*target),
         .author = {"the community", reason, std::clamp<UnixTime>(ban.since + lead, 0, now)},
         .until = until});
  }
  server_.bans().follow_community(std::move(copied), strikes);
}

void CheckIns::note_trouble(std::string trouble) {
  if (trouble == trouble_) return;
  trouble_ = std::move(trouble);
  if (server_.settings().publish_url.empty()) return;  // It is its own centre.
  trouble_.empty() ? log_info("the centre answers, and trusts this server") : log_warning(trouble_);
}

void CheckIns::note_listing(ListingState listing, const std::string& why_refused) {
  if (listing == ListingState::listed && listing_ != listing) log_info("this server is listed");
  if (listing == ListingState::listed) why_refused_.clear();
  if (listing == ListingState::refused && std::exchange(why_refused_, why_refused) != why_refused) {
    log_warning("this server is not listed: " + why_refused);
  }
  listing_ = listing;
}

void CheckIns::describe(CommunityStatus& status) const {
  status.trouble = trouble_;
  if (!server_.settings().listed) return;
  const bool is_listed = listing_ == ListingState::listed && failures_ == 0;
  status.listing = is_listed              ? "listed"
                   : why_refused_.empty() ? "waiting for the centre"
                                          : why_refused_;
}

}  // namespace tutti
