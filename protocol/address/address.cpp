#include "protocol/address/address.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "protocol/address/asio_address.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kV4Offset = 12;
constexpr std::size_t kMaxHostName = 253;

std::optional<std::uint16_t> parse_port(std::string_view text) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error != std::errc{} || end != text.data() + text.size() || port == 0) return std::nullopt;
  return port;
}

// One spelling for each host, so that a server is recognised however it is typed.
std::optional<std::string> canonical_host(std::string_view text) {
  if (const auto address = IpAddress::parse(text)) return address->text();
  if (text.empty() || text.size() > kMaxHostName) return std::nullopt;
  std::string host{text};
  for (char& letter : host) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  if (host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") != std::string::npos) {
    return std::nullopt;
  }
  return host;
}

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view text) {
  // Asio would look up the interface that a '%' names, and on Windows would pass over a port.
  const std::string whole{text};
  if (whole.find('\0') != std::string::npos) return std::nullopt;
  if (std::array<std::uint8_t, 4> octets{}; ::inet_pton(AF_INET, whole.c_str(), octets.data()) == 1)
    return from_v4(octets);
  if (IpAddress address; ::inet_pton(AF_INET6, whole.c_str(), address.bytes.data()) == 1)
    return address;
  return std::nullopt;
}

IpAddress IpAddress::from_v4(const std::array<std::uint8_t, 4>& octets) {
  return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, octets[0], octets[1], octets[2], octets[3]}};
}

std::string IpAddress::text() const { return to_asio(*this).to_string(); }

bool IpAddress::is_v4() const { return *this == from_v4(v4_octets()); }

std::array<std::uint8_t, 4> IpAddress::v4_octets() const {
  return {bytes[kV4Offset], bytes[kV4Offset + 1], bytes[kV4Offset + 2], bytes[kV4Offset + 3]};
}

bool IpAddress::is_loopback() const { return to_asio(*this).is_loopback(); }

IpAddress IpAddress::subscriber() const {
  IpAddress prefix = *this;
  if (!is_v4()) std::fill(prefix.bytes.begin() + 8, prefix.bytes.end(), 0);
  return prefix;
}

bool is_every_address(const std::optional<IpAddress>& bind) {
  return !bind || to_asio(*bind).is_unspecified();
}

bool HostPort::is_loopback() const {
  const std::optional<IpAddress> address = IpAddress::parse(host);
  return address ? address->is_loopback() : host == "localhost";
}

Result<HostPort> HostPort::parse(std::string_view text, std::uint16_t default_port) {
  const auto refuse = [text](std::string_view why) {
    return Error{fmt::format("\"{}\" is not a server address: {}", printable(text, 80), why),
                 ErrorKind::usage};
  };
  std::string_view host = trimmed(text);
  std::optional<std::uint16_t> port = default_port;
  const std::size_t colon = host.rfind(':');
  if (colon != std::string_view::npos && !host.ends_with(']') && !IpAddress::parse(host)) {
    port = parse_port(host.substr(colon + 1));
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);

  const std::optional<std::string> canonical = canonical_host(host);
  if (!canonical) return refuse("write HOST, HOST:PORT or [IPV6]:PORT");
  if (!port) return refuse("the port must be a number from 1 to 65535");
  return HostPort{*canonical, *port};
}

std::string HostPort::text() const {
  if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
  return fmt::format("{}:{}", host, port);
}

}  // namespace tutti
