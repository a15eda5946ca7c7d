#pragma once

#include "shared/level_io/load.hpp"
#include "tests/support/netsim/sim_world.hpp"

// What passed between one client and a server, kept so that either side can be played again.
namespace tutti {

struct Passage {
  enum class Way : std::uint8_t { message_up, datagram_up, message_down, datagram_down };

  Way way = Way::message_up;
  std::chrono::milliseconds wait{};  // Since the passage before.
  Bytes bytes;

  [[nodiscard]] bool is_up() const { return way <= Way::datagram_up; }
  [[nodiscard]] bool is_message() const {
    return way == Way::message_up || way == Way::message_down;
  }
};

using Exchange = std::vector<Passage>;

// Each passage is its way (1 byte), its wait (1), its size (2) and its bytes.
[[nodiscard]] Bytes encode_exchange(const Exchange& exchange);
// Any bytes are an exchange, as far as they go.
[[nodiscard]] Exchange decode_exchange(ByteView bytes);

// A player downloads the level, chats, and plays one match with a bystander.
[[nodiscard]] Exchange record_exchange(const LoadedLevel& level);

// A server like the recorded one, with its bystander, after it has heard the client's side.
[[nodiscard]] std::unique_ptr<SimWorld> play_to_server(const Exchange& exchange,
                                                       const LoadedLevel& level);

// Gives `session`, which must be fresh, the server's side.
void play_to_client(const Exchange& exchange, ClientSession& session);

}  // namespace tutti
