#include "server/ctl/matches/input_script.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/level_json/json_document.hpp"
#include "shared/system/files.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxScriptBytes = std::size_t{64} << 20;

std::optional<Vec2> read_script_point(JsonValue value, Diagnostics& found) {
  if (!value) return std::nullopt;
  const std::optional<float> x = value.at(0).as_float();
  const std::optional<float> y = value.at(1).as_float();
  if (value.is_array() && value.size() == 2 && x && y) return Vec2{*x, *y};
  report_error(found, value, "expected two numbers, such as [1, 0]");
  return std::nullopt;
}

ScriptEntry read_script_entry(JsonValue value, Diagnostics& found) {
  const std::optional<std::int64_t> tick = value["tick"].as_whole();
  if (!tick || *tick < 0 || *tick > INT32_MAX) {
    report_error(found, value, "an entry needs a \"tick\": a whole number from 0 on");
    return {};
  }
  for (const JsonValue member : value) {
    const std::string_view name = member.name();
    if (name != "tick" && name != "move" && name != "cursor" && name != "dash") {
      report_error(found, member, "an entry has only tick, move, cursor and dash");
    }
  }
  const JsonValue dash = value["dash"];
  if (dash && !dash.as_bool()) report_error(found, dash, "expected true or false");
  if (value["move"] && value["cursor"]) report_error(found, value, "give move or cursor, not both");
  return {.tick = {static_cast<std::int32_t>(*tick)},
          .move = read_script_point(value["move"], found).value_or(Vec2{}),
          .cursor = read_script_point(value["cursor"], found),
          .dash = dash.as_bool().value_or(false)};
}

std::vector<ScriptEntry> read_script_entries(JsonValue root, Diagnostics& found) {
  std::vector<ScriptEntry> script;
  if (!root.is_array()) report_error(found, root, "expected a list of entries");
  for (const JsonValue value : root) {
    if (!found.errors.empty()) break;
    script.push_back(read_script_entry(value, found));
  }
  std::ranges::stable_sort(script, {}, &ScriptEntry::tick);
  return script;
}

}  // namespace

Result<std::vector<ScriptEntry>> read_input_script(const std::filesystem::path& file) {
  const Result<Bytes> bytes = read_file(file, kMaxScriptBytes);
  if (!bytes) return bytes.error();
  Diagnostics found;
  std::vector<ScriptEntry> script;
  if (const std::optional<JsonDocument> document = JsonDocument::parse(text_of(*bytes), found)) {
    script = read_script_entries(document->root(), found);
  }
  if (found.errors.empty()) return script;
  const Diagnostic& fault = found.errors.front();
  return Error{fmt::format("{}:{}: {}{}{}", printable(file.string()), fault.line,
                           printable(fault.path), fault.path.empty() ? "" : ": ", fault.message)};
}

}  // namespace tutti
