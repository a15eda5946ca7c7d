#include "server/community/member/centre_line.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link/clock.hpp"
#include "server/http/web_client.hpp"
#include "server/records/store.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

Result<Bytes> body_of(const Result<WebAnswer>& answer) {
  if (!answer) return Error{answer.error().message, ErrorKind::unreadable};
  if (answer->status == 200) return Bytes{answer->body.begin(), answer->body.end()};
  if (answer->status == 404)
    return Error{"it is no Tutti server, or one that needs an update", ErrorKind::unreadable};
  const auto said = nlohmann::json::parse(answer->body.substr(0, 4096), nullptr, false);
  const bool has_words = said.contains("error") && said["error"].is_string();
  return Error{fmt::format("it answered {}{}", answer->status,
                           has_words ? ": " + printable(said["error"].get<std::string>()) : ""),
               answer->status == 403 ? ErrorKind::refused : ErrorKind::unreadable};
}

}  // namespace

Result<CentreLine::Route> CentreLine::over_http(std::string_view url) {
  const Result<WebClient> web = WebClient::for_url(url);
  if (!web) return web.error();
  const auto post = [web = *web](ByteView message, Duration patience, const std::stop_token& stop) {
    return body_of(web.ask({.method = "POST",
                            .path = std::string{kMemberPath},
                            .body = message,
                            .patience = std::chrono::ceil<std::chrono::milliseconds>(patience),
                            .stop = stop,
                            .max_answer_bytes = kMaxCentreMessageBytes}));
  };
  return Route{post, HostPort{web->host()}.is_loopback() ? "" : web->host()};
}

CentreLine::CentreLine(Route route, const KeyPair& identity, const KeyPair& signer)
    : route_(std::move(route)),
      identity_(identity),
      signer_(signer),
      endorsement_(endorse(identity, signer.public_key())) {}

void CentreLine::sign_with(const KeyPair& signer) {
  const std::scoped_lock lock{mutex_};
  if (signer.public_key() == signer_.public_key()) return;
  signer_ = signer;
  endorsement_ = endorse(identity_, signer.public_key());
}

std::int64_t CentreLine::Heading::centre_time_ms() const {
  return now_ms + (steady_now() - heard_at) / std::chrono::milliseconds{1};
}

Bytes CentreLine::signed_message(const MemberRequest& request) {
  const std::scoped_lock lock{mutex_};
  const Heading heading = heading_.value_or(Heading{.heard_at = steady_now()});
  // The centre wants each to be newer than the last, unless its clock has been set back.
  constexpr std::int64_t kClockWasSetBackMs = 10'000;
  const std::int64_t now_ms = heading.centre_time_ms();
  latest_ms_ = latest_ms_ - now_ms > kClockWasSetBackMs ? now_ms : std::max(latest_ms_ + 1, now_ms);
  return encode_member_message({{signer_.public_key(), route_.instance},
                                identity_.public_key(),
                                endorsement_,
                                heading.centre.key,
                                latest_ms_,
                                request},
                               signer_);
}

Result<CentreReply> CentreLine::exchange(const MemberRequest& request, Duration patience) {
  const std::stop_token stop =
      std::holds_alternative<Goodbye>(request) ? std::stop_token{} : stop_.get_token();
  if (stop.stop_requested()) return Error{"the server is shutting down", ErrorKind::unreadable};
  const Result<Bytes> answer = route_.post(signed_message(request), patience, stop);
  if (!answer) return answer.error();
  Result<CentreMessage> message = decode_centre_message(*answer);
  if (!message) return Error{"it does not answer as a Tutti server does", ErrorKind::unreadable};

  message->centre.complete_from({route_.host});
  if (auto* refuge = std::get_if<RoomFound>(&message->reply))
    refuge->server.complete_from(message->centre.address);
  const std::scoped_lock lock{mutex_};
  heading_ = Heading{message->centre, message->now_ms, steady_now()};
  return std::move(message->reply);
}

Result<CentreReply> CentreLine::ask(const MemberRequest& request, Duration patience) {
  if (centre()) {
    Result<CentreReply> reply = exchange(request, patience);
    // A refusal may mean no more than that the centre's clock or key has changed.
    if (reply || reply.error().kind != ErrorKind::refused) return reply;
  }
  const Result<CentreReply> greeted = exchange(Greeting{}, patience);
  return greeted ? exchange(request, patience) : greeted;
}

std::optional<NamedServer> CentreLine::centre() const {
  const std::scoped_lock lock{mutex_};
  return heading_ ? std::optional{heading_->centre} : std::nullopt;
}

std::chrono::seconds CentreLine::clock_lead() const {
  const std::scoped_lock lock{mutex_};
  return std::chrono::seconds{heading_ ? unix_now() - heading_->centre_time_ms() / 1000 : 0};
}

}  // namespace tutti
