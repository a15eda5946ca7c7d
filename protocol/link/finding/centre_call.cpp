#include "protocol/link/centre_call.hpp"

#include <fmt/format.h>

#include "protocol/link/stream/server_connection.hpp"
#include "protocol/messages/messages.hpp"

namespace tutti {

CentreCall::CentreCall(EventLoop& loop, const Invite& centre, CentreQuestion question)
    : loop_(loop), question_(question), deadline_(loop) {
  connect(centre.server, centre.key);
  deadline_.arm_after(
      kPatience, [this] { finish(Error{centre_.address.text() + " did not answer in time"}); });
}

CentreCall::~CentreCall() = default;

void CentreCall::connect(const HostPort& address, const std::optional<PublicKey>& key) {
  centre_.address = address;
  const auto check_key = [this, key](const PublicKey& shown) -> Status {
    centre_.key = shown;
    if (!key || shown == *key) return Ok{};
    return Error{fmt::format("{} has the key {}, not the expected {}", centre_.address.text(),
                             shown.hex(), key->hex())};
  };
  const auto ask = [this](const PublicKey& /*key*/) {
    std::visit([this](const auto& question) { connection_->send(encode_client_message(question)); },
               question_);
  };
  connection_ = std::make_unique<ServerConnection>(
      loop_, centre_.address, std::nullopt,
      ServerConnection::Callbacks{.check_server_key = check_key,
                                  .on_open = ask,
                                  .on_message = [this](ByteView message) { receive(message); },
                                  .on_close = [this](const Error& why) { finish(why); }});
}

void CentreCall::receive(ByteView message) {
  Result<ServerMessage> decoded = decode_server_message(message);
  if (!decoded) return finish(Error{"the centre cannot be understood: " + decoded.error().message});
  if (const auto* refusal = std::get_if<Refusal>(&*decoded)) return finish(Error{refusal->reason});

  if (auto* referral = std::get_if<Referral>(&*decoded);
      referral != nullptr && !std::exchange(was_referred_, true)) {
    referral->centre.complete_from(centre_.address);
    return connect(referral->centre.address, referral->centre.key);
  }
  const bool wants_list = std::holds_alternative<FindServers>(question_);
  if (auto* found = std::get_if<RoomFound>(&*decoded); found != nullptr && !wants_list) {
    found->server.complete_from(centre_.address);
    return finish(CentreAnswer{.centre = centre_, .room = std::move(*found)});
  }
  const auto* part = std::get_if<ServerListPart>(&*decoded);
  if (part == nullptr || !wants_list || list_.size() > kMaxServerListBytes) {
    return finish(Error{centre_.address.text() + " does not answer as a community's centre does"});
  }
  append(list_, part->bytes);
  if (part->is_last) take_list();
}

void CentreCall::take_list() {
  Result<ServerList> list = decode_server_list(list_);
  if (!list) return finish(Error{"the centre's list cannot be read: " + list.error().message});
  centre_.name = list->name;
  for (ListedServer& server : list->servers) {
    if (server.address.host.empty()) server.ip = connection_->address();
    server.complete_from(centre_.address);
  }
  finish(CentreAnswer{centre_, std::move(list->servers)});
}

void CentreCall::finish(Result<CentreAnswer> outcome) {
  outcome_ = std::move(outcome);
  deadline_.cancel();
  connection_.reset();
}

const Result<CentreAnswer>& CentreCall::await() {
  while (!outcome_) loop_.run_for(std::chrono::milliseconds{2});
  return *outcome_;
}

}  // namespace tutti
