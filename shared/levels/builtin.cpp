#include "shared/levels/builtin.hpp"

#include <fmt/core.h>

#include "shared/core/text.hpp"
#include "shared/levels/catalogue.hpp"

namespace tutti {
namespace {

// Recording a song takes a while, so each level is made when first asked for, and kept.
template <staging::Stage (*Make)()>
const LoadedLevel& made_once() {
  static const LoadedLevel loaded = [] {
    staging::Stage stage = Make();
    Result<LoadedLevel> adopted = adopt_level(std::move(stage.level()), std::move(stage.media()));
    assert(adopted);
    return *std::move(adopted);
  }();
  return loaded;
}

struct BuiltinLevel {
  std::string_view name;
  const LoadedLevel& (*get)();
};

constexpr std::array kBuiltinLevels{BuiltinLevel{"overture", made_once<staging::stage_overture>},
                                    BuiltinLevel{"undertow", made_once<staging::stage_undertow>},
                                    BuiltinLevel{"overdrive", made_once<staging::stage_overdrive>}};

Error no_such_level(std::string_view path_or_name) {
  std::string names;
  for (const BuiltinLevel& builtin : kBuiltinLevels) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", builtin.name);
  }
  return {fmt::format("cannot read '{}': no such file, folder or built-in level (built in: {})",
                      printable(path_or_name), names),
          ErrorKind::unreadable};
}

}  // namespace

std::vector<std::string> builtin_level_names() {
  std::vector<std::string> names;
  names.reserve(kBuiltinLevels.size());
  for (const BuiltinLevel& builtin : kBuiltinLevels) names.emplace_back(builtin.name);
  return names;
}

std::optional<LoadedLevel> builtin_level(std::string_view name) {
  for (const BuiltinLevel& builtin : kBuiltinLevels) {
    if (builtin.name == name) return builtin.get();
  }
  return std::nullopt;
}

Result<LoadedLevel> open_level(const std::string& path_or_name, Diagnostics& found,
                               const OnProgress& on_progress) {
  // A path that cannot even be looked at goes to the loader, which says why.
  std::error_code fault;
  if (std::filesystem::exists(path_or_name, fault) || fault)
    return load_level(path_or_name, found, on_progress);
  if (std::optional<LoadedLevel> builtin = builtin_level(path_or_name)) return *std::move(builtin);

  Error missing = no_such_level(path_or_name);
  found.error({.message = missing.message});
  return missing;
}

Result<LoadedLevel> open_level(const std::string& path_or_name) {
  Diagnostics unused;
  return open_level(path_or_name, unused);
}

}  // namespace tutti
