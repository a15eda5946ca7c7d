#include <charconv>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "server/daemon/settings/setting_field.hpp"
#include "shared/core/suggest.hpp"
#include "shared/core/text.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

// The file's name is put before it later.
Error fault_at(const toml::source_region& where, std::string_view why) {
  return {fmt::format("{}: {}", where.begin.line, why), ErrorKind::usage};
}

// A value means the same with and without quotes, so each is read from its text.
std::optional<std::string> scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  return std::nullopt;
}

// As a text, a number such as 0x10 or 1_000 would not be what was written.
bool is_respelt(const toml::node& node, const std::string& text) {
  const auto* number = node.as_integer();
  return number != nullptr &&
         (number->flags() != toml::value_flags::none ||
          node.source().end.column - node.source().begin.column != text.size());
}

Status apply_scalar(ServerSettings& settings, std::string_view key, const toml::node& node) {
  const std::map<std::string_view, SettingField> fields = fields_of(settings);
  const auto field = fields.find(key);
  if (field == fields.end()) return apply_setting(settings, key, "");
  const std::optional<std::string> text = scalar_text(node);
  if (!text) return Error{fmt::format("'{}' must be a text, a whole number, true or false", key)};
  if (field->second.is_free_text && is_respelt(node, *text)) {
    return Error{fmt::format("'{}' is a text: put it in quotes", key)};
  }
  return apply_setting(settings, key, *text);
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

Result<int> parse_room_speed(std::string_view text) {
  double factor = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), factor);
  const bool is_number = fault == std::errc{} && end == text.data() + text.size() && factor > 0;
  const Result<int> speed = speed_from_factor(is_number ? factor : 0);
  if (speed) return *speed;
  return Error{
      fmt::format("speed takes a number from 0.5 to 2, in hundredths, not '{}'", printable(text))};
}

Result<int> parse_room_lives(std::string_view text) {
  const std::int64_t lives = parse_whole(text).value_or(-1);
  if (lives >= 0 && lives <= kMaxLives) return static_cast<int>(lives);
  return Error{
      fmt::format("lives takes a whole number from 0 to {}, not '{}'", kMaxLives, printable(text))};
}

Result<bool> parse_room_drop_in(std::string_view text) {
  if (text == "true" || text == "false") return text == "true";
  return Error{fmt::format("drop_in takes true or false, not '{}'", printable(text))};
}

Status apply_room_key(RoomSettings& room, std::string_view key, const toml::node& node) {
  if (key == "name") return Ok{};
  if (key == "levels") return read_rotation(node, room.playlist);
  const auto* real = node.as_floating_point();
  const std::string text{trimmed(real != nullptr ? fmt::format("{}", real->get())
                                                 : scalar_text(node).value_or("..."))};
  MatchOptions& options = room.options;
  if (key == "mode") return store_parsed(parse_mode(text), options.mode);
  if (key == "speed") return store_parsed(parse_room_speed(text), options.speed);
  if (key == "lives") return store_parsed(parse_room_lives(text), options.lives);
  if (key == "drop_in") return store_parsed(parse_room_drop_in(text), room.drop_in);
  constexpr std::array<std::string_view, 6> kKeys{"name",  "levels", "mode",
                                                  "speed", "lives",  "drop_in"};
  return Error{
      fmt::format("a room has no '{}'{}; other settings must come before the first [[rooms]]",
                  printable(key), did_you_mean(key, kKeys))};
}

Status apply_room(ServerSettings& settings, const toml::table& room) {
  const toml::node* name = room.get("name");
  if (name == nullptr || scalar_text(*name).value_or("").empty()) {
    return fault_at(room.source(), "a room needs a name");
  }
  if (Status added = apply_scalar(settings, "rooms", *name); !added) {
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
      // An empty entry would clear those before it, and an empty `allow` lets anyone in.
      const auto* text = entry.as_string();
      if (text != nullptr && trimmed(text->get()).empty()) continue;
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
  if (!content) return Error{content.error().message, ErrorKind::usage};
  const Status applied = apply_toml(settings, text_of(*content));
  if (applied) return Ok{};
  return Error{file.string() + ":" + applied.error().message, ErrorKind::usage};
}

}  // namespace tutti
