#include "shared/level_io/json/level_json.hpp"
#include "shared/level_io/json/schema.hpp"

namespace tutti {
namespace {

template <class Record>
struct DefaultTrackDropper {
  Record& record;

  void required(std::string_view, auto) {}
  void optional(std::string_view, auto) {}
  void text(auto) {}
  void track(std::string_view, auto member, const auto& fallback) {
    if (is_default(record.*member, fallback)) record.*member = {};
  }
};

template <class Record>
void drop_defaults_of(Record& record) {
  DefaultTrackDropper<Record> dropper{record};
  Schema<Record>::describe(dropper);
}

}  // namespace

void drop_default_tracks(Level& level) {
  drop_defaults_of(level);
  drop_defaults_of(level.camera);
  drop_defaults_of(level.player);
  for (std::size_t i = 0; i < kPostEffects; ++i) {
    if (is_default(level.post[i], switched_off(static_cast<PostEffect>(i)))) level.post[i] = {};
  }
  for (Object& object : level.objects) drop_defaults_of(object);
  for (auto& [name, prefab] : level.prefabs) {
    for (Object& object : prefab.objects) drop_defaults_of(object);
  }
}

}  // namespace tutti
