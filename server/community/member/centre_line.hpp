#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

#include "protocol/messages/member_messages.hpp"
#include "protocol/session/instant.hpp"

namespace tutti {

// Signs a member's requests, and takes them to its centre. Any thread may call, and `ask` blocks.
class CentreLine {
 public:
  static constexpr Duration kPatience = std::chrono::seconds{4};

  // Delivers one message. An Error of kind `unreadable` means that the centre did not get to judge
  // it.
  using Post = std::function<Result<Bytes>(ByteView message, Duration patience,
                                           const std::stop_token& stop)>;

  struct Route {
    Post post;
    std::string host;  // The centre's, as this server knows it. Empty if it is on this machine.
    std::uint64_t instance = random_word();
  };

  // `url` is as for a Publisher.
  static Result<Route> over_http(std::string_view url);

  CentreLine(Route route, const KeyPair& identity, const KeyPair& signer);

  void sign_with(const KeyPair& signer);

  Result<CentreReply> ask(const MemberRequest& request, Duration patience = kPatience);

  template <class Reply>
  Result<Reply> ask_for(const MemberRequest& request, Duration patience = kPatience) {
    Result<CentreReply> reply = ask(request, patience);
    if (!reply) return reply.error();
    if (auto* wanted = std::get_if<Reply>(&*reply)) return std::move(*wanted);
    return Error{"it answers another question"};
  }

  // Abandons what is under way. Only a Goodbye still goes out.
  void hang_up() { stop_.request_stop(); }

  // As players reach it. Nothing until it has answered.
  [[nodiscard]] std::optional<NamedServer> centre() const;
  // By how much this machine's clock is ahead of the centre's.
  [[nodiscard]] std::chrono::seconds clock_lead() const;

 private:
  struct Heading {
    NamedServer centre;
    std::int64_t now_ms = 0;
    Instant heard_at;

    [[nodiscard]] std::int64_t centre_time_ms() const;
  };

  Result<CentreReply> exchange(const MemberRequest& request, Duration patience);
  Bytes signed_message(const MemberRequest& request);

  const Route route_;
  const KeyPair identity_;
  std::stop_source stop_;

  mutable std::mutex mutex_;
  KeyPair signer_;
  Signature endorsement_;
  std::optional<Heading> heading_;
  std::int64_t latest_ms_ = 0;
};

}  // namespace tutti
