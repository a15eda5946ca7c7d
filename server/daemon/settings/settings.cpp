#include "server/daemon/settings/settings.hpp"

#include <fmt/format.h>

#include "server/daemon/settings/setting_field.hpp"
#include "server/host/level_library.hpp"
#include "shared/core/lines.hpp"
#include "shared/core/suggest.hpp"
#include "shared/core/text.hpp"
#include "shared/system/password_file.hpp"
#include "shared/system/typed_path.hpp"

namespace tutti {
namespace {

constexpr std::string_view kVariablePrefix = "TUTTI_";
constexpr std::string_view kConfigVariable = "TUTTI_CONFIG";

std::string variable_of(std::string_view key) {
  std::string name{kVariablePrefix};
  for (const char letter : key) name += static_cast<char>(std::toupper(letter));
  return name;
}

std::optional<std::string_view> value_of_variable(const SettingsSources& sources,
                                                  std::string_view name) {
  for (const std::string_view entry : sources.environment) {
    if (entry.starts_with(name) && entry.substr(name.size()).starts_with('=')) {
      return entry.substr(name.size() + 1);
    }
  }
  return std::nullopt;
}

// A file of variables may hand on a value's quotes and line end, where a shell would not.
std::string_view without_quotes(std::string_view text) {
  text = trimmed(text);
  if (text.size() < 2 || (text.front() != '"' && text.front() != '\'')) return text;
  const bool is_enclosed = text.find(text.front(), 1) == text.size() - 1;
  return is_enclosed ? trimmed(text.substr(1, text.size() - 2)) : text;
}

// Only the first entry may clear the list, or a stray comma would empty `allow` and let anyone in.
Status apply_entries(ServerSettings& settings, std::string_view key, std::string_view list) {
  list = without_quotes(list);
  Status applied = apply_setting(settings, key, take_until(',', list));
  while (applied && !list.empty()) {
    const std::string_view entry = without_quotes(take_until(',', list));
    if (!entry.empty()) applied = apply_setting(settings, key, entry);
  }
  return applied;
}

Status apply_environment(ServerSettings& settings, const SettingsSources& sources) {
  for (const auto& [key, field] : fields_of(settings)) {
    const std::string name = variable_of(key);
    const std::optional<std::string_view> value = value_of_variable(sources, name);
    if (!value) continue;
    const Status applied =
        field.is_list ? apply_entries(settings, key, *value) : apply_setting(settings, key, *value);
    if (!applied) return Error{name + ": " + applied.error().message, ErrorKind::usage};
  }
  return Ok{};
}

// Others use the prefix too, Kubernetes for one, so only what looks like a slip is worth a word.
void warn_of_misspelt_variables(ServerSettings& settings, const SettingsSources& sources,
                                std::vector<std::string>& warnings) {
  std::vector<std::string_view> keys{"config"};
  for (const auto& [key, field] : fields_of(settings)) keys.push_back(key);
  for (const std::string_view entry : sources.environment) {
    const std::string_view name = entry.substr(0, entry.find('='));
    if (!name.starts_with(kVariablePrefix)) continue;
    const auto nearest = nearest_name(name.substr(kVariablePrefix.size()), keys);
    if (!nearest || variable_of(*nearest) == name) continue;
    warnings.push_back(fmt::format("ignoring {}; did you mean {}?", name, variable_of(*nearest)));
  }
}

Status apply_assignment(ServerSettings& settings, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    return Error{fmt::format("--set takes KEY=VALUE, not '{}'", printable(assignment)),
                 ErrorKind::usage};
  }
  return apply_setting(settings, assignment.substr(0, equals), assignment.substr(equals + 1));
}

// Out of descriptors, newcomers would get no answer and running matches could not be saved.
void fit_open_files(ServerSettings& settings, std::size_t limit,
                    std::vector<std::string>& warnings) {
  constexpr std::size_t kOwnFiles = 512;  // The database, HTTP, and those who are turned away.
  constexpr std::size_t kFewestStreams = 8;
  const std::size_t streams = std::max(limit, kOwnFiles + kFewestStreams) - kOwnFiles;
  std::size_t& handshakes = settings.listener.max_pending_handshakes;
  handshakes = std::min(handshakes, streams / 4);
  std::size_t& players = settings.hub.max_connections;
  if (players <= streams - handshakes) return;
  warnings.push_back(fmt::format(
      "max_players is {} instead of {}, because only {} files may be open; raise `ulimit -Hn`",
      streams - handshakes, players, limit));
  players = streams - handshakes;
}

Status apply_named_file(ServerSettings& settings, const SettingsSources& sources) {
  const Result<std::filesystem::path> file =
      sources.file.empty()
          ? path_as_typed(without_quotes(value_of_variable(sources, kConfigVariable).value_or("")))
          : sources.file;
  if (!file) return file.error();
  return file->empty() ? Ok{} : apply_settings_file(settings, *file);
}

Status apply_password_file(ServerSettings& settings) {
  if (settings.password_file.empty()) return Ok{};
  if (!settings.hub.password.empty()) {
    return Error{"password and password_file are both set; keep one", ErrorKind::usage};
  }
  // A reload reads it again, which a pipe would block for ever.
  if (std::error_code ignored; std::filesystem::is_fifo(settings.password_file, ignored)) {
    return Error{"password_file must be a file, not a pipe", ErrorKind::usage};
  }
  const Result<std::string> password = read_password_file(settings.password_file, kMaxLabelBytes);
  if (!password) return password.error();
  settings.hub.password = *password;
  return Ok{};
}

Status offer_levels(ServerSettings& settings, std::vector<std::string>& warnings) {
  OfferedLevels& levels = settings.hub.levels;
  levels = settings.offers_builtin_levels ? offered_builtins() : OfferedLevels{};
  Status added = add_levels_in(settings.level_dirs, levels, warnings);
  for (const auto& level : levels) {
    const std::size_t budget = settings.hub.uploads.tick_budget;
    if (level->cost.usual <= budget) continue;
    warnings.push_back(
        fmt::format("level '{}' costs {} µs a tick for each player, and tick_budget_us is {}; "
                    "a match on it is ended if it cannot keep time",
                    level->summary.name, level->cost.usual, budget));
  }
  if (!added || !levels.empty()) return added;
  return Error{"builtin_levels is off, and no folder in 'levels' has a level that can be played",
               ErrorKind::usage};
}

}  // namespace

Status apply_setting(ServerSettings& settings, std::string_view key, std::string_view value) {
  const std::map<std::string_view, SettingField> fields = fields_of(settings);
  const auto field = fields.find(key);
  if (field == fields.end()) {
    std::vector<std::string_view> keys;
    keys.reserve(fields.size());
    for (const auto& [known, unused] : fields) keys.push_back(known);
    return Error{fmt::format("unknown setting '{}'{}", printable(key), did_you_mean(key, keys)),
                 ErrorKind::usage};
  }
  const Status applied =
      field->second.set(field->second.is_free_text ? value : without_quotes(value));
  if (applied) return Ok{};
  if (applied.error().kind == ErrorKind::usage) {
    return Error{fmt::format("{}: {}", key, applied.error().message), ErrorKind::usage};
  }
  const std::string given = key == "password" ? "" : fmt::format(", not '{}'", printable(value));
  return Error{fmt::format("{} takes {}{}", key, applied.error().message, given), ErrorKind::usage};
}

Result<ServerSettings> load_settings(const SettingsSources& sources,
                                     std::vector<std::string>& warnings) {
  ServerSettings settings;
  if (Status read = apply_named_file(settings, sources); !read) return read.error();
  if (Status read = apply_environment(settings, sources); !read) return read.error();
  for (const std::string& assignment : sources.assignments) {
    if (Status read = apply_assignment(settings, assignment); !read) return read.error();
  }
  if (Status read = apply_password_file(settings); !read) return read.error();
  warn_of_misspelt_variables(settings, sources, warnings);
  fit_open_files(settings, sources.max_open_files, warnings);

  if (const Status offered = offer_levels(settings, warnings); !offered) return offered.error();
  if (const Status sound = check_standing_rooms(settings.hub); !sound) {
    warnings.push_back(sound.error().message);
  }
  return settings;
}

std::vector<std::string> changes_needing_restart(ServerSettings running, ServerSettings wanted) {
  std::vector<std::string> differing;
  const auto at_start = fields_of(running);
  for (const auto& [key, field] : fields_of(wanted)) {
    if (!field.needs_restart || field.show() == at_start.at(key).show()) continue;
    differing.emplace_back(key);
  }
  return differing;
}

}  // namespace tutti
