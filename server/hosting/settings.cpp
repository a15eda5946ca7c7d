#include "server/hosting/settings.hpp"

#include <fmt/core.h>

#include "protocol/link/sealed_datagram.hpp"
#include "shared/core/suggest.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using Setter = std::function<Status(std::string_view value)>;

Setter whole(std::int64_t min, std::int64_t max, std::function<void(std::int64_t)> store) {
  return [min, max, store = std::move(store)](std::string_view text) -> Status {
    const std::optional<std::int64_t> value = parse_whole(text);
    if (!value || *value < min || *value > max) {
      return Error{fmt::format("a whole number from {} to {}", min, max)};
    }
    store(*value);
    return Ok{};
  };
}

template <std::integral T>
Setter count(T& target, std::int64_t min, std::int64_t max) {
  return whole(min, max, [&target](std::int64_t value) { target = static_cast<T>(value); });
}

Setter span_of(Duration unit, Duration& target, std::int64_t min, std::int64_t max) {
  return whole(min, max, [&target, unit](std::int64_t value) { target = value * unit; });
}

Setter one_line(std::string& target, std::size_t max_bytes) {
  return [&target, max_bytes](std::string_view text) -> Status {
    if (printable(text, max_bytes) != text) {
      return Error{fmt::format("one line of UTF-8 text, of at most {} bytes", max_bytes)};
    }
    target = text;
    return Ok{};
  };
}

Setter yes_or_no(bool& target) {
  return [&target](std::string_view text) -> Status {
    if (text != "true" && text != "false") return Error{"true or false"};
    target = text == "true";
    return Ok{};
  };
}

Setter address(std::optional<IpAddress>& target) {
  return [&target](std::string_view text) -> Status {
    target = IpAddress::parse(text == "localhost" ? "127.0.0.1" : text);
    if (!target) return Error{"an IPv4 or IPv6 address"};
    return Ok{};
  };
}

Setter folder(std::function<void(std::string_view)> store) {
  return [store = std::move(store)](std::string_view text) -> Status {
    if (text.empty()) return Error{"a folder's path"};
    store(text);
    return Ok{};
  };
}

std::map<std::string_view, Setter> setters_of(ServerSettings& settings) {
  using namespace std::chrono_literals;
  HubConfig& hub = settings.hub;
  RefereeRules& referee = settings.referee;
  return {
      {"bind", address(settings.bind)},
      {"port", count(settings.port, 0, 65535)},
      {"data", folder([&](std::string_view path) { settings.data_dir = path; })},
      {"levels", folder([&](std::string_view path) { settings.level_dirs.emplace_back(path); })},
      {"name", one_line(hub.name, kMaxLabelBytes)},
      {"motd", one_line(hub.message_of_the_day, kMaxChatBytes)},
      {"password", one_line(hub.password, kMaxLabelBytes)},
      {"max_players", count(hub.max_connections, 1, 100'000)},
      {"max_rooms", count(hub.max_rooms, 1, 10'000)},
      {"max_rooms_per_address", count(hub.max_rooms_per_origin, 1, 10'000)},
      {"max_room_players", count(hub.max_room_members, 1, kMaxRoomMembers)},
      {"max_connections_per_address",
       count(settings.listener.max_connections_per_address, 1, 100'000)},
      {"exempt_loopback", yes_or_no(settings.listener.exempt_loopback)},
      {"max_upload_mib",
       whole(0, 256, [&](std::int64_t mib) { hub.uploads.max_bytes = mib << 20; })},
      {"max_upload_objects", count(hub.uploads.max_objects, 1, 1'000'000)},
      {"max_uploads", count(hub.uploads.max_held, 1, 1000)},
      {"ready_wait_s", span_of(1s, hub.wait_for_few, 1, 3600)},
      {"ready_wait_long_s", span_of(1s, hub.wait_for_most, 1, 3600)},
      {"countdown_ms", span_of(1ms, referee.countdown, 500, 30'000)},
      {"grace_ms", span_of(1ms, referee.grace, 0, 500)},
      {"overtime_s", span_of(1s, referee.overtime, 1, 4 * 3600L)},
      {"max_datagram_bytes",
       whole(600, kMaxDatagramBytes,
             [&](std::int64_t bytes) { referee.max_packet_bytes = bytes - kDatagramOverhead; })},
      {"tick_threads", count(settings.tick_threads, 0, 128)},
  };
}

}  // namespace

Status apply_setting(ServerSettings& settings, std::string_view key, std::string_view value) {
  const std::map<std::string_view, Setter> setters = setters_of(settings);
  const auto setter = setters.find(key);
  if (setter == setters.end()) {
    std::vector<std::string_view> keys;
    keys.reserve(setters.size());
    for (const auto& [known, unused] : setters) keys.push_back(known);
    return Error{fmt::format("unknown setting '{}'{}", printable(key), did_you_mean(key, keys)),
                 ErrorKind::usage};
  }
  const Status applied = setter->second(value);
  if (applied) return Ok{};
  const std::string given = key == "password" ? "" : fmt::format(", not '{}'", printable(value));
  return Error{fmt::format("{} takes {}{}", key, applied.error().message, given), ErrorKind::usage};
}

}  // namespace tutti
