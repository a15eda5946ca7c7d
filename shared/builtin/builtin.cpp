#include "shared/builtin/builtin.hpp"

#include "shared/builtin/levels/builders.hpp"
#include "shared/builtin/levels/level_files.hpp"

namespace tutti {
namespace {

template <builtin::LevelBuilder (*Build)()>
LoadedLevel built() {
  builtin::LevelBuilder builder = Build();
  return *adopt_level(std::move(builder.level()), std::move(builder.media()));
}

// Recording a song takes a while, so each level is made when first asked for, and kept.
template <LoadedLevel (*Make)()>
const LoadedLevel& made_once() {
  static const LoadedLevel loaded = Make();
  return loaded;
}

struct BuiltinLevel {
  std::string_view name;
  std::string_view id;  // Stored replays name it, so it never changes.
  const LoadedLevel& (*get)();
};

constexpr std::array kBuiltinLevels{
    BuiltinLevel{"overture", "542e029510d77d7d79017ff2c579bff74a2beb8f078794fda05efb3ff5ee7449",
                 made_once<built<builtin::build_overture>>},
    BuiltinLevel{"undertow", "c98a62edec9a19a42663cc60384d40e56a2e149429b0058f505f9290b4e2b291",
                 made_once<built<builtin::build_undertow>>},
    BuiltinLevel{"overdrive", "9cb15891af4197c6346b83170943f6e20b206b1f5825188986d0013e63ae1a18",
                 made_once<built<builtin::build_overdrive>>},
    BuiltinLevel{"lanterns", "0aa49b14d66398294ffe41dfe45dadf5ff6e1a1d12449f357a14513486a04a36",
                 made_once<builtin::read_lanterns>},
    BuiltinLevel{"maestro", "d4de1e5bc2d5c888bca430325f9e42002f35ceb7c02d84c63ac9d177b0be54ed",
                 made_once<builtin::read_maestro>}};

}  // namespace

std::vector<std::string> builtin_level_names() {
  std::vector<std::string> names;
  names.reserve(kBuiltinLevels.size());
  for (const BuiltinLevel& level : kBuiltinLevels) names.emplace_back(level.name);
  return names;
}

std::optional<LoadedLevel> builtin_level(std::string_view name) {
  for (const BuiltinLevel& level : kBuiltinLevels) {
    if (level.name == name) return level.get();
  }
  return std::nullopt;
}

std::optional<LoadedLevel> builtin_level(const LevelId& id) {
  for (const BuiltinLevel& level : kBuiltinLevels) {
    if (level.id == id.hex()) return level.get();
  }
  return std::nullopt;
}

}  // namespace tutti
