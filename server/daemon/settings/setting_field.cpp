#include "server/daemon/settings/setting_field.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/link/sealed_datagram.hpp"
#include "shared/core/text.hpp"
#include "shared/system/typed_path.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;
using FieldTable = std::map<std::string_view, SettingField>;

std::string toml_string(std::string_view text) {
  std::string shown = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') shown += '\\';
    shown += letter;
  }
  return shown + '"';
}

SettingField whole_field(std::int64_t min, std::int64_t max, std::function<std::int64_t()> load,
                         std::function<void(std::int64_t)> store) {
  return {[min, max, store = std::move(store)](std::string_view text) -> Status {
            const std::optional<std::int64_t> value = parse_whole(text);
            if (!value || *value < min || *value > max) {
              return Error{fmt::format("a whole number from {} to {}", min, max)};
            }
            store(*value);
            return Ok{};
          },
          [load = std::move(load)] { return std::to_string(load()); }};
}

// A number of `unit`s, such as seconds or mebibytes.
template <class T, class Unit>
SettingField measure_field(T& target, Unit unit, std::int64_t min, std::int64_t max) {
  return whole_field(
      min, max, [&target, unit] { return static_cast<std::int64_t>(target / unit); },
      [&target, unit](std::int64_t value) { target = static_cast<T>(value * unit); });
}

template <class T>
SettingField count_field(T& target, std::int64_t min, std::int64_t max) {
  return measure_field(target, 1, min, max);
}

SettingField line_field(std::string& target, std::size_t max_bytes) {
  return {.set = [&target, max_bytes](std::string_view text) -> Status {
            if (printable(text, max_bytes) != text) {
              return Error{fmt::format("one line of UTF-8 text, of at most {} bytes", max_bytes)};
            }
            target = text;
            return Ok{};
          },
          .show = [&target] { return toml_string(target); },
          .is_free_text = true};
}

SettingField switch_field(bool& target) {
  return {[&target](std::string_view text) -> Status {
            if (text != "true" && text != "false") return Error{"true or false"};
            target = text == "true";
            return Ok{};
          },
          [&target] { return target ? "true" : "false"; }};
}

SettingField choice_field(bool& target, std::string_view off, std::string_view on) {
  return {[&target, off, on](std::string_view text) -> Status {
            if (text != off && text != on) return Error{fmt::format("'{}' or '{}'", off, on)};
            target = text == on;
            return Ok{};
          },
          [&target, off, on] { return toml_string(target ? on : off); }};
}

std::optional<IpAddress> parse_bind_address(std::string_view text) {
  return IpAddress::parse(text == "localhost" ? "127.0.0.1" : text);
}

SettingField address_field(IpAddress& target) {
  return {[&target](std::string_view text) -> Status {
            const std::optional<IpAddress> address = parse_bind_address(text);
            if (!address) return Error{"an IPv4 or IPv6 address"};
            target = *address;
            return Ok{};
          },
          [&target] { return toml_string(target.text()); }};
}

SettingField address_field(std::optional<IpAddress>& target) {
  return {[&target](std::string_view text) -> Status {
            target = parse_bind_address(text);
            if (!target && text != "all") return Error{"an IPv4 or IPv6 address, or 'all'"};
            return Ok{};
          },
          [&target] { return toml_string(target ? target->text() : "all"); }};
}

SettingField path_field(std::filesystem::path& target, bool may_be_empty) {
  return {[&target, may_be_empty](std::string_view text) -> Status {
            if (text.empty() && !may_be_empty) return Error{"a folder's path"};
            const Result<std::filesystem::path> path = path_as_typed(text);
            if (!path) return path.error();
            target = *path;
            return Ok{};
          },
          [&target] { return toml_string(target.string()); }};
}

SettingField url_field(std::string& target) {
  SettingField field = line_field(target, 1024);
  field.is_free_text = false;
  field.set = [set = field.set](std::string_view text) -> Status {
    if (text.empty() || text.starts_with("http://") || text.starts_with("https://"))
      return set(text);
    return Error{"a URL that begins with http:// or https://"};
  };
  return field;
}

SettingField public_address_field(HostPort& target) {
  return {[&target](std::string_view text) -> Status {
            const Result<HostPort> address =
                text.empty() ? HostPort{"", 0} : HostPort::parse(text, 0);
            const std::optional<IpAddress> ip =
                address ? IpAddress::parse(address->host) : std::nullopt;
            if (!address || (ip && is_every_address(ip)))
              return Error{"the HOST or HOST:PORT at which players reach this server"};
            target = *address;
            return Ok{};
          },
          [&target] { return toml_string(target.port == 0 ? target.host : target.text()); }};
}

template <class List, class Parse, class Show>
SettingField list_field(List& target, Parse parse, Show show) {
  return {.set = [&target, parse](std::string_view text) -> Status {
            if (text.empty()) {
              target.clear();
              return Ok{};
            }
            Result<typename List::value_type> entry = parse(text);
            if (!entry) return entry.error();
            target.insert(target.end(), *std::move(entry));
            return Ok{};
          },
          .show =
              [&target, show] {
                std::vector<std::string> shown;
                shown.reserve(target.size());
                for (const auto& entry : target) shown.push_back(toml_string(show(entry)));
                return fmt::format("[{}]", fmt::join(shown, ", "));
              },
          .is_list = true};
}

template <class List>
SettingField keys_field(List& target) {
  const auto parse = [](std::string_view text) -> Result<PublicKey> {
    if (const std::optional<PublicKey> key = PublicKey::parse(text)) return *key;
    return Error{"public keys of 64 hex digits"};
  };
  return list_field(target, parse, [](const PublicKey& key) { return key.hex(); });
}

SettingField folders_field(std::vector<std::filesystem::path>& target) {
  return list_field(target, path_as_typed,
                    [](const std::filesystem::path& folder) { return folder.string(); });
}

SettingField rooms_field(std::vector<StandingRoom>& target) {
  const auto parse = [&target](std::string_view name) -> Result<StandingRoom> {
    if (printable(name, kMaxLabelBytes) != name || trimmed(name) != name ||
        std::ranges::count(target, name, &StandingRoom::name) > 0) {
      return Error{fmt::format("names that differ, of at most {} bytes", kMaxLabelBytes)};
    }
    return StandingRoom{.name = std::string{name}};
  };
  SettingField field =
      list_field(target, parse, [](const StandingRoom& room) { return room.name; });
  field.is_free_text = true;
  return field;
}

SettingField new_boards_field(NewBoards& target) {
  static constexpr std::array<std::pair<std::string_view, bool NewBoards::*>, 4> kKinds{
      {{"uploads", &NewBoards::uploads},
       {"chosen_seeds", &NewBoards::chosen_seeds},
       {"early_ends", &NewBoards::early_ends},
       {"any_rules", &NewBoards::any_rules}}};
  const auto set = [&target](std::string_view text) -> Status {
    if (text.empty()) {
      target = {};
      return Ok{};
    }
    for (const auto& [name, is_allowed] : kKinds) {
      if (name != text) continue;
      target.*is_allowed = true;
      return Ok{};
    }
    return Error{"a list of 'uploads', 'chosen_seeds', 'early_ends' and 'any_rules'"};
  };
  const auto show = [&target] {
    std::vector<std::string> shown;
    for (const auto& [name, is_allowed] : kKinds) {
      if (target.*is_allowed) shown.push_back(toml_string(name));
    }
    return fmt::format("[{}]", fmt::join(shown, ", "));
  };
  return {.set = set, .show = show, .is_list = true};
}

constexpr std::int64_t kBytesInMib = std::int64_t{1} << 20;

FieldTable fields_read_at_start(ServerSettings& settings) {
  HttpSettings& http = settings.http;
  return {
      {"bind", address_field(settings.bind)},
      {"port", count_field(settings.port, 0, 65535)},
      {"data", path_field(settings.data_dir, false)},
      {"tick_threads", count_field(settings.tick_threads, 0, 128)},
      {"identity_key_file", path_field(settings.identity_key_file, true)},
      {"publish_url", url_field(settings.publish_url)},
      {"agones_idle_s", measure_field(settings.agones_idle, 1s, 1, 86'400)},
      {"http", switch_field(http.enabled)},
      {"http_bind", address_field(http.bind)},
      {"http_port", whole_field(
                        0, 65535, [&] { return http.port.value_or(kDefaultHttpPort); },
                        [&](std::int64_t port) { http.port = static_cast<std::uint16_t>(port); })},
      {"http_behind_proxy", switch_field(http.is_behind_proxy)},
      {"verify_max_mib", measure_field(http.verify_max_bytes, kBytesInMib, 1, 256)},
      {"verify_max_s", measure_field(http.verify_max_time, 1s, 1, 600)},
      {"verify_max_jobs", count_field(http.verify_max_jobs, 0, 64)},
  };
}

FieldTable fields_of_the_lobby(HubConfig& hub) {
  return {
      {"name", line_field(hub.name, kMaxLabelBytes)},
      {"motd", line_field(hub.message_of_the_day, kMaxChatBytes)},
      {"password", line_field(hub.password, kMaxLabelBytes)},
      {"allow", keys_field(hub.allowed_keys)},
      {"rooms", rooms_field(hub.standing_rooms)},
      {"new_boards", new_boards_field(hub.new_boards)},
      {"max_players", count_field(hub.max_connections, 1, 100'000)},
      {"max_rooms", count_field(hub.max_rooms, 1, 10'000)},
      {"max_rooms_per_address", count_field(hub.max_rooms_per_origin, 1, 10'000)},
      {"max_room_players", count_field(hub.max_room_members, 1, kMaxRoomMembers)},
      {"chat_per_minute",
       whole_field(
           1, 600, [&] { return std::lround(hub.chat.per_second * 60); },
           [&](std::int64_t lines) { hub.chat.per_second = static_cast<double>(lines) / 60; })},
      {"chat_burst", whole_field(
                         1, 50, [&] { return std::lround(hub.chat.burst); },
                         [&](std::int64_t lines) { hub.chat.burst = static_cast<double>(lines); })},
      {"max_upload_mib", measure_field(hub.uploads.max_bytes, kBytesInMib, 0, 256)},
      {"max_upload_objects", count_field(hub.uploads.max_objects, 1, 1'000'000)},
      {"tick_budget_us", count_field(hub.uploads.tick_budget, 1, 1'000'000)},
      {"max_uploads", count_field(hub.uploads.max_held, 1, 1000)},
      {"max_match_s", whole_field(
                          0, 24 * 3600L, [&] { return hub.max_match_length.value_or(0s) / 1s; },
                          [&](std::int64_t seconds) {
                            hub.max_match_length.reset();
                            if (seconds > 0) hub.max_match_length = seconds * 1s;
                          })},
      {"ready_wait_s", measure_field(hub.wait_for_few, 1s, 1, 3600)},
      {"ready_wait_long_s", measure_field(hub.wait_for_most, 1s, 1, 3600)},
  };
}

FieldTable fields_of_matches(RefereeRules& referee) {
  return {
      {"countdown_ms", measure_field(referee.countdown, 1ms, 500, 30'000)},
      {"grace_ms", measure_field(referee.grace, 1ms, 0, 500)},
      {"overtime_s", measure_field(referee.overtime, 1s, 1, 4 * 3600L)},
      {"max_datagram_bytes",
       whole_field(
           600, kMaxDatagramBytes,
           [&] { return static_cast<std::int64_t>(referee.max_packet_bytes + kDatagramOverhead); },
           [&](std::int64_t bytes) { referee.max_packet_bytes = bytes - kDatagramOverhead; })},
  };
}

}  // namespace

std::map<std::string_view, SettingField> fields_of(ServerSettings& settings) {
  FieldTable fields = fields_read_at_start(settings);
  for (auto& [key, field] : fields) field.needs_restart = true;
  fields.merge(fields_of_the_lobby(settings.hub));
  fields.merge(fields_of_matches(settings.referee));
  fields.insert({
      {"password_file", path_field(settings.password_file, true)},
      {"builtin_levels", switch_field(settings.offers_builtin_levels)},
      {"levels", folders_field(settings.level_dirs)},
      {"max_connections_per_address",
       count_field(settings.listener.max_connections_per_address, 1, 100'000)},
      {"exempt_loopback", switch_field(settings.listener.exempt_loopback)},
      {"drain_limit_s", measure_field(settings.drain_limit, 1s, 0, 24 * 3600L)},
      {"keep_replays_days", measure_field(settings.keep_replays_for, 24h, 0, 36'500)},
      {"keep_replays_mib", measure_field(settings.keep_replay_bytes, kBytesInMib, 0, 1 << 30)},
      {"keep_chat_days", measure_field(settings.keep_chat_for, 24h, 0, 365)},
      {"signing_key_file", path_field(settings.signing_key_file, true)},
      {"trusted_keys", keys_field(settings.trusted_keys)},
      {"listed", switch_field(settings.listed)},
      {"public_address", public_address_field(settings.public_address)},
      {"open_listing", switch_field(settings.open_listing)},
      {"log_format", choice_field(settings.log.as_json, "text", "json")},
      {"log_level", choice_field(settings.log.warnings_only, "info", "warning")},
  });
  return fields;
}

}  // namespace tutti
