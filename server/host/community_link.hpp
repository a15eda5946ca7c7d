#pragma once

#include "protocol/session/hub_output.hpp"
#include "server/host/server_status.hpp"

namespace tutti {

// What a Server asks of its community, on its own loop. The game's own server has none.
class CommunityLink {
 public:
  virtual ~CommunityLink() = default;

  // Gives the messages that answer a game's question.
  virtual Result<std::vector<Bytes>> answer(const CentreQuestion& question,
                                            const PeerAddress& from) = 0;

  // Whether another server keeps the boards. Only then are the next two called.
  [[nodiscard]] virtual bool is_member() const = 0;
  // It is answered as HubOutput::look_up must be.
  virtual void look_up(PeerId asker, const PublicKey& key, const RecordsQuery& query) = 0;
  // The match is in the publish queue. Its players, by slot, are told what the centre makes of it.
  virtual void fetch_ranks(const MatchId& match, const std::vector<PlayerInfo>& players) = 0;

  // Whether players still await a rank, or a place on another server. A shutdown waits for that.
  [[nodiscard]] virtual bool is_busy() const = 0;
  [[nodiscard]] virtual CommunityStatus status() const = 0;
};

}  // namespace tutti
