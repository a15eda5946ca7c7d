// What a centre says to its members.
#include <fmt/format.h>

#include "server/community/centre/centre.hpp"
#include "server/community/centre/member_records.hpp"
#include "shared/core/overloaded.hpp"

namespace tutti {
namespace {

std::int64_t unix_now_ms() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds{1};
}

template <class... Kinds>
bool asks_for(const MemberMessage& message) {
  return (std::holds_alternative<Kinds>(message.request) || ...);
}

bool is_announcement(const MemberMessage& message) {
  const auto* check_in = std::get_if<CheckIn>(&message.request);
  return check_in != nullptr && check_in->announcement;
}

}  // namespace

Error Centre::object(Objection cause, std::string reason) {
  const std::scoped_lock lock{mutex_};
  return objections_.raise(cause, std::move(reason));
}

Result<Bytes> Centre::answer_member(ByteView bytes, const IpAddress& from) {
  Result<MemberMessage> message = decode_member_message(bytes);
  if (!message) return object(Objection::malformed, message.error().message);
  const Result<Caller> caller = admit(*message, bytes, from);
  Result<CentreReply> reply = caller ? reply_to(*caller, *message) : caller.error();
  if (!reply) return reply.error();

  std::unique_lock lock{mutex_};
  const NamedServer self = terms_.self;
  lock.unlock();
  return encode_centre_message({self, unix_now_ms(), *std::move(reply)});
}

Result<Caller> Centre::admit(const MemberMessage& message, ByteView bytes, const IpAddress& from) {
  std::unique_lock lock{mutex_};
  const Caller caller{message.sender, message.identity, from, trust_in(message.sender)};
  const bool is_stranger = caller.trust == Trust::stranger;
  if (const Status rare = is_stranger ? gate_.check_stranger(from, steady_now()) : Ok{}; !rare)
    return rare.error();
  if (asks_for<Greeting>(message)) return caller;  // Its answer is no secret.
  if (is_stranger && asks_for<WantRanks, Rulings, WantRefuge, PassedReport, RoomsNow>(message)) {
    return objections_.raise(Objection::untrusted,
                             "the centre does not trust the key " + caller.id.signer.hex());
  }
  const bool relies_on_identity =
      asks_for<Rulings>(message) || (is_announcement(message) && !directory_.has_identity(caller));

  lock.unlock();
  const bool is_genuine = is_signed_by_member(bytes, caller.id.signer) &&
                          (!relies_on_identity || message.is_endorsed());
  lock.lock();
  if (!is_genuine) return objections_.raise(Objection::forged, "a signature does not hold");
  if (message.centre != terms_.self.key)
    return objections_.raise(Objection::stale, "it is meant for another centre");
  Status timely = gate_.check_age(message.sent_at_ms, unix_now_ms());
  if (timely && !asks_for<RelayedQuestion, WantRanks>(message))
    timely = gate_.check_order(caller, message, steady_now());
  if (!timely) return timely.error();
  return caller;
}

Result<CentreReply> Centre::reply_to(const Caller& caller, MemberMessage& message) {
  using Reply = Result<CentreReply>;
  return std::visit(
      Overloaded{
          [](Greeting) -> Reply { return CentreReply{}; },
          [&](CheckIn& news) -> Reply { return CentreReply{check_in(caller, std::move(news))}; },
          [&](Goodbye) -> Reply {
            const std::scoped_lock lock{mutex_};
            directory_.withdraw(caller.id);
            return CentreReply{};
          },
          [&](const WantRefuge& want) -> Reply {
            const std::scoped_lock lock{mutex_};
            const std::optional<RoomFound> refuge =
                directory_.find_refuge(caller.id, want, steady_now());
            return refuge ? CentreReply{*refuge} : CentreReply{};
          },
          [&](const RelayedQuestion& question) { return answer_from_records(data_dir_, question); },
          [&](const WantRanks& want) { return ranks_from_records(data_dir_, want.match); },
          [&](const PassedReport& passed) {
            return record_report(data_dir_, passed, caller.id.signer);
          },
          [&](RoomsNow& news) -> Reply {
            const std::scoped_lock lock{mutex_};
            return CentreReply{rooms_.take(caller.id, std::move(news), steady_now())};
          },
          [&](const Rulings& rulings) {
            return record_rulings(data_dir_, rulings, caller.identity, caller.id.signer);
          }},
      message.request);
}

Status Centre::check_may_be_listed(const Caller& caller) {
  if (caller.trust != Trust::stranger) return Ok{};
  if (!terms_.open_listing) {
    return objections_.raise(Objection::untrusted,
                             "the centre lists only the servers that it trusts");
  }
  for (const PublicKey& key : {caller.identity, caller.id.signer}) {
    if (!banned_.notice_for(key, caller.from, steady_now())) continue;
    return objections_.raise(Objection::banned, "the centre has banned its key or its address");
  }
  return Ok{};
}

CheckedIn Centre::check_in(const Caller& caller, CheckIn news) {
  const std::scoped_lock lock{mutex_};
  CheckedIn answer{.is_trusted = caller.trust != Trust::stranger};
  answer.news_interval_ms = kNewsMsPerServer * static_cast<std::uint32_t>(directory_.size());
  // Bans name addresses, which a stranger must not learn.
  if (caller.trust == Trust::trusted) {
    has_members_ = true;
    answer.bans_version = bans_version_;
    answer.wants_rooms = rooms_.is_watched(steady_now());
    if (news.bans_version != bans_version_) {
      answer.bans = bans_;
      answer.strikes = strikes_;
    }
  }
  if (news.announcement) {
    const Status allowed = check_may_be_listed(caller);
    Result<std::vector<GivenCode>> codes =
        allowed ? directory_.announce(caller, *std::move(news.announcement), steady_now())
                : allowed.error();
    if (!codes) {
      answer.listing = ListingState::refused;
      answer.why_refused = codes.error().message;
      return answer;
    }
    ++announcements_;
    answer.codes = *std::move(codes);
  }
  std::tie(answer.listing, answer.why_refused) = directory_.hear_from(caller.id, steady_now());
  if (answer.listing == ListingState::being_checked) home_.post([this] { start_probes(); });
  return answer;
}

}  // namespace tutti
