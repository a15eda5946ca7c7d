#pragma once

#include "protocol/session/hub_snapshot.hpp"

namespace tutti {

inline constexpr std::size_t kMaxQueryReplyBytes = 1199;

// A server's answers to the three A2S queries, as whole datagrams.
struct QueryReplies {
  Bytes info;
  Bytes players;  // The best scores first, for as many as fit.
  Bytes rules;
};

[[nodiscard]] QueryReplies query_replies_for(const HubSnapshot& hub, std::uint16_t port,
                                             const PublicKey& server_key);

}  // namespace tutti
