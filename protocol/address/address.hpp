#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/core/result.hpp"

// Addresses as values: one machine (IpAddress), a server as a player names it (HostPort), and in
// address_range.hpp the ranges that bans cover. Nothing here opens a socket or looks up a name.
namespace tutti {

inline constexpr std::uint16_t kDefaultPort = 27115;

// IPv4 is held in its IPv6-mapped form, so that one address has one value.
struct IpAddress {
  std::array<std::uint8_t, 16> bytes{};

  friend auto operator<=>(const IpAddress&, const IpAddress&) = default;

  [[nodiscard]] static std::optional<IpAddress> parse(std::string_view text);
  [[nodiscard]] static IpAddress from_v4(const std::array<std::uint8_t, 4>& octets);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_v4() const;
  [[nodiscard]] std::array<std::uint8_t, 4> v4_octets() const;
  [[nodiscard]] bool is_loopback() const;
  // What per-address limits count by: an IPv4 address, or the /64 that one IPv6 customer holds.
  [[nodiscard]] IpAddress subscriber() const;
};

// Whether a program that is told to `bind` listens on all of the machine's addresses.
[[nodiscard]] bool is_every_address(const std::optional<IpAddress>& bind);

// A server as a player names it.
struct HostPort {
  std::string host;  // A name in lower case, or an address without brackets.
  std::uint16_t port = kDefaultPort;

  friend bool operator==(const HostPort&, const HostPort&) = default;

  // "host", "host:7777", "[::1]:7777", "[::1]" or "::1".
  static Result<HostPort> parse(std::string_view text, std::uint16_t default_port = kDefaultPort);
  // Always with the port.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_loopback() const;
};

}  // namespace tutti
