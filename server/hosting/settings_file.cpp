#include <fmt/core.h>
#include <toml++/toml.h>

#include "server/hosting/setting_field.hpp"
#include "shared/core/files.hpp"
#include "shared/core/suggest.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

// The file's name is put before it later.
Error fault_at(const toml::source_region& where, std::string_view why) {
  return {fmt::format("{}: {}", where.begin.line, why), ErrorKind::usage};
}

Status apply_scalar(ServerSettings& settings, std::string_view key, const toml::node& node) {
  if (const auto* text = node.as_string()) return apply_setting(settings, key, text->get());
  if (const auto* flag = node.as_boolean()) {
    return apply_setting(settings, key, flag->get() ? "true" : "false");
  }
  if (const auto* number = node.as_integer()) {
    return apply_setting(settings, key, std::to_string(number->get()));
  }
  if (!fields_of(settings).contains(key)) return apply_setting(settings, key, "");
  return Error{fmt::format("'{}' must be a text, a whole number, true or false", key)};
}

Status read_rotation(const toml::node& node, std::vector<std::string>& playlist) {
  const toml::array* names = node.as_array();
  if (names == nullptr || !std::ranges::all_of(*names, &toml::node::is_string)) {
    return Error{"a room's levels must be a list of names"};
  }
  for (const toml::node& name : *names) playlist.push_back(name.as_string()->get());
  return Ok{};
}

template <class T>
Status store_parsed(const Result<T>& parsed, T& target) {
  if (!parsed) return parsed.error();
  target = *parsed;
  return Ok{};
}

Status apply_room_key(RoomSettings& room, std::string_view key, const toml::node& node) {
  MatchOptions& options = room.options;
  if (key == "name") return Ok{};
  if (key == "levels") return read_rotation(node, room.playlist);
  if (key == "mode") return store_parsed(parse_mode(node.value_or(std::string{})), options.mode);
  if (key == "speed") return store_parsed(speed_from_factor(node.value_or(0.0)), options.speed);
  if (key == "lives") {
    options.lives = node.is_integer() ? node.value_or(-1) : -1;
    return check_options(options);
  }
  constexpr std::array<std::string_view, 5> kKeys{"name", "levels", "mode", "speed", "lives"};
  return Error{
      fmt::format("a room has no '{}'{}; other settings must come before the first [[rooms]]",
                  printable(key), did_you_mean(key, kKeys))};
}

Status apply_room(ServerSettings& settings, const toml::table& room) {
  const std::string name = room["name"].value_or(std::string{});
  if (name.empty()) return fault_at(room.source(), "a room needs a name");
  if (Status added = apply_setting(settings, "rooms", name); !added) {
    return fault_at(room.source(), added.error().message);
  }
  for (const auto& [key, node] : room) {
    const Status applied =
        apply_room_key(settings.hub.standing_rooms.back().settings, key.str(), node);
    if (!applied) return fault_at(key.source(), applied.error().message);
  }
  return Ok{};
}

Status apply_entry(ServerSettings& settings, std::string_view key, const toml::node& node) {
  if (key == "rooms" && node.is_table()) return apply_room(settings, *node.as_table());
  const Status applied = apply_scalar(settings, key, node);
  return applied ? applied : fault_at(node.source(), applied.error().message);
}

Status apply_document(ServerSettings& settings, const toml::table& document) {
  const std::map<std::string_view, SettingField> fields = fields_of(settings);
  for (const auto& [key, node] : document) {
    const auto field = fields.find(key.str());
    if (field == fields.end() || !field->second.is_list || !node.is_array()) {
      if (Status applied = apply_entry(settings, key.str(), node); !applied) return applied;
      continue;
    }
    for (const toml::node& entry : *node.as_array()) {
      if (Status applied = apply_entry(settings, key.str(), entry); !applied) return applied;
    }
  }
  return Ok{};
}

Status apply_toml(ServerSettings& settings, std::string_view text) {
  constexpr int kMaxDots = 10'000;  // The library recurses for each dot in a key.
  if (std::ranges::count(text, '.') > kMaxDots) {
    return Error{fmt::format("1: the file has more than {} dots", kMaxDots)};
  }
  try {
    return apply_document(settings, toml::parse(text));
  } catch (const toml::parse_error& error) {
    return fault_at(error.source(), error.description());
  }
}

}  // namespace

Status apply_settings_file(ServerSettings& settings, const std::filesystem::path& file) {
  constexpr std::size_t kMaxSettingsFile = std::size_t{1} << 20;
  const Result<Bytes> content = read_file(file, kMaxSettingsFile);
  if (!content) return content.error();
  const Status applied = apply_toml(settings, text_of(*content));
  if (applied) return Ok{};
  return Error{file.string() + ":" + applied.error().message, ErrorKind::usage};
}

}  // namespace tutti
