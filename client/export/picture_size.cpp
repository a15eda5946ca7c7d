#include "client/export/picture_size.hpp"

#include <charconv>

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr unsigned kMinSide = 16;
constexpr unsigned kMaxSide = 8192;

bool parse_side(std::string_view text, unsigned& side) {
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), side);
  return parsed.ec == std::errc{} && parsed.ptr == end && side >= kMinSide && side <= kMaxSide;
}

}  // namespace

Result<PictureSize> parse_picture_size(std::string_view text) {
  const std::size_t times = text.find('x');
  PictureSize size;
  if (times != std::string_view::npos && parse_side(text.substr(0, times), size.width) &&
      parse_side(text.substr(times + 1), size.height)) {
    return size;
  }
  return Error{fmt::format("--size takes WIDTHxHEIGHT, each from {} to {}, not '{}'", kMinSide,
                           kMaxSide, printable(text)),
               ErrorKind::usage};
}

}  // namespace tutti
