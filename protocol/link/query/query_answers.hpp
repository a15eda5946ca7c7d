#pragma once

#include <map>

#include "protocol/messages/community_messages.hpp"
#include "shared/core/byte_io.hpp"

namespace tutti {

// Servers on other ports hear a search for them on this one.
inline constexpr std::uint16_t kBeaconPort = kDefaultPort - 1;

// `kind` is 'T' for info, or 'V' for rules. A server answers one without a challenge with that.
[[nodiscard]] Bytes query_datagram(char kind, std::optional<std::uint32_t> challenge = {});
// A beacon's answer, which says on which port to ask.
[[nodiscard]] Bytes pointer_datagram(std::uint16_t game_port);

// Gathers one server's answers to A2S queries. It holds no socket or clock.
class QueryAnswers {
 public:
  enum class Heard : std::uint8_t { nonsense, pointer, challenge, info, rules };

  Heard take(ByteView datagram);

  [[nodiscard]] std::uint16_t game_port() const { return game_port_; }
  [[nodiscard]] std::uint32_t challenge() const { return challenge_; }
  // Nothing until both the info and the rules have come from a Tutti server. It has no address.
  [[nodiscard]] std::optional<ListedServer> server() const;
  [[nodiscard]] bool is_draining() const { return number("draining") != 0; }

 private:
  bool take_info(ByteReader& in);
  bool take_rules(ByteReader& in);
  [[nodiscard]] std::string rule(const std::string& name) const;
  [[nodiscard]] int number(const std::string& name) const;

  std::uint16_t game_port_ = 0;
  std::uint32_t challenge_ = 0;
  std::optional<ListedServer> info_;
  std::string map_;
  std::map<std::string, std::string> rules_;
};

}  // namespace tutti
