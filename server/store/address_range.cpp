#include "server/store/address_range.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr int kAddressBits = 128;
constexpr int kBitsBeforeV4 = 96;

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
  AddressRange range{*address, implied + static_cast<int>(bits)};
  int left = range.prefix_bits;
  for (std::uint8_t& byte : range.first.bytes) {
    byte &= static_cast<std::uint8_t>(0xff00 >> std::clamp(left, 0, 8));
    left -= 8;
  }
  return range;
}

std::string AddressRange::text() const {
  return fmt::format("{}/{}", first.text(), prefix_bits - (first.is_v4() ? kBitsBeforeV4 : 0));
}

}  // namespace tutti
