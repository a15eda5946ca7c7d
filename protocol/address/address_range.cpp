#include "protocol/address/address_range.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr int kAddressBits = 128;
constexpr int kBitsBeforeV4 = 96;

IpAddress prefix_of(IpAddress address, int bits) {
  for (std::uint8_t& byte : address.bytes) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(bits, 0, 8));
    bits -= 8;
  }
  return address;
}

}  // namespace

Result<AddressRange> AddressRange::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string_view host = text.substr(0, slash);
  const std::optional<IpAddress> address = IpAddress::parse(host);
  const int implied = host.find(':') == std::string_view::npos ? kBitsBeforeV4 : 0;
  const int longest = kAddressBits - implied;
  const std::int64_t bits =
      slash == std::string_view::npos ? longest : parse_whole(text.substr(slash + 1)).value_or(-1);
  if (!address || bits < 0 || bits > longest) {
    return Error{fmt::format("'{}' is not an address or a range such as 192.0.2.0/24 or "
                             "2001:db8::/48",
                             printable(text, 80)),
                 ErrorKind::usage};
  }
  const int prefix_bits = implied + static_cast<int>(bits);
  return AddressRange{prefix_of(*address, prefix_bits), prefix_bits};
}

bool AddressRange::covers(const IpAddress& address) const {
  if (prefix_bits < kBitsBeforeV4 && address.is_v4()) return false;
  return prefix_of(address, prefix_bits) == prefix_of(first, prefix_bits);
}

std::string AddressRange::text() const {
  return fmt::format("{}/{}", first.text(), prefix_bits - (first.is_v4() ? kBitsBeforeV4 : 0));
}

}  // namespace tutti
