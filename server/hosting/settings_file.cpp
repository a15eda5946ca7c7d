#include <fmt/core.h>
#include <toml++/toml.h>

#include "server/hosting/settings.hpp"
#include "shared/core/files.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

Status apply_node(ServerSettings& settings, std::string_view key, const toml::node& node) {
  if (const auto* text = node.as_string()) return apply_setting(settings, key, text->get());
  if (const auto* flag = node.as_boolean()) {
    return apply_setting(settings, key, flag->get() ? "true" : "false");
  }
  if (const auto* number = node.as_integer()) {
    return apply_setting(settings, key, std::to_string(number->get()));
  }
  if (!node.is_array() || key != "levels") {
    return Error{fmt::format("'{}' must be a text, a whole number, true or false", printable(key))};
  }
  for (const toml::node& entry : *node.as_array()) {
    if (Status applied = apply_node(settings, key, entry); !applied) return applied;
  }
  return Ok{};
}

}  // namespace

Status apply_settings_file(ServerSettings& settings, const std::filesystem::path& file) {
  constexpr std::size_t kMaxSettingsFile = std::size_t{64} << 10;
  const Result<Bytes> content = read_file(file, kMaxSettingsFile);
  if (!content) return content.error();
  const auto fault_at = [&](const toml::source_region& where, std::string_view why) {
    return Error{fmt::format("{}:{}: {}", file.string(), where.begin.line, why), ErrorKind::usage};
  };
  try {
    for (const auto& [key, node] : toml::parse(text_of(*content))) {
      const Status applied = apply_node(settings, key.str(), node);
      if (!applied) return fault_at(key.source(), applied.error().message);
    }
  } catch (const toml::parse_error& error) {
    return fault_at(error.source(), error.description());
  }
  return Ok{};
}

}  // namespace tutti
