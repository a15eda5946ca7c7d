#include "client/studio/model/any_track.hpp"

#include "shared/level/tracks.hpp"

namespace tutti::studio {
namespace {

// Calls `visit(name, track, fallback)` for each.
template <class Record>
void visit_record(Record& record, const auto& visit) {
  TracksOf<std::remove_const_t<Record>>::list(
      [&](std::string_view name, auto member, const auto& fallback) {
        visit(name, record.*member, fallback);
      });
}

void visit_stage(Subject subject, auto& stage, const auto& visit) {
  if (subject == Subject::camera) return visit_record(stage.camera, visit);
  if (subject == Subject::player) return visit_record(stage.player, visit);
  if (subject == Subject::level) {
    visit_record(stage, visit);
    return visit("checkpoints", stage.checkpoints, Checkpoint{});
  }
  for (std::size_t i = 0; i < kPostEffects; ++i) {
    const auto effect = static_cast<PostEffect>(i);
    visit(spec_of(effect).name, stage.post[i], switched_off(effect));
  }
}

// A visitor that hands only the track with that index to `use`.
auto only_track(std::size_t index, std::size_t& count, const auto& use) {
  return [index, &count, &use](std::string_view /*name*/, auto& track, const auto& /*fallback*/) {
    if (count++ == index) use(track);
  };
}

template <class Value>
AnyKey to_any_key(const Key<Value>& key) {
  return {key.time, KeyValue{std::in_place_type<Value>, key.value}, key.ease, key.relative};
}

AnyKey to_any_key(Checkpoint checkpoint) {
  const LevelTime time = checkpoint.time;
  checkpoint.time = {};
  return {time, std::move(checkpoint)};
}

template <class Value>
void append_key(Track<Value>& track, const AnyKey& key) {
  track.push_back({key.time, std::get<Value>(key.value), key.ease, key.relative});
}

void append_key(std::vector<Checkpoint>& checkpoints, const AnyKey& key) {
  checkpoints.emplace_back(std::get<Checkpoint>(key.value)).time = key.time;
}

AnyTrack read_from(const Level& stage, const Object* object, TrackRef track) {
  AnyTrack keys;
  const auto copy = [&](const auto& typed) {
    keys.reserve(typed.size());
    for (const auto& key : typed) keys.push_back(to_any_key(key));
  };
  std::size_t count = 0;
  if (object != nullptr) {
    visit_record(*object, only_track(track.index, count, copy));
  } else {
    visit_stage(track.subject, stage, only_track(track.index, count, copy));
  }
  return keys;
}

std::vector<TrackInfo> list_tracks(Subject subject) {
  std::vector<TrackInfo> tracks;
  const auto add = [&](std::string_view name, const auto& typed, const auto& fallback) {
    using Entry = typename std::remove_cvref_t<decltype(typed)>::value_type;
    if constexpr (std::is_same_v<Entry, Checkpoint>) {
      tracks.push_back({name, fallback});
    } else {
      tracks.push_back({name, to_any_key(Entry{.value = fallback}).value});
    }
  };
  const Object object;
  const Level stage;
  is_object(subject) ? visit_record(object, add) : visit_stage(subject, stage, add);
  return tracks;
}

}  // namespace

std::span<const TrackInfo> tracks_of(Subject subject) {
  static const std::array lists{list_tracks(Subject::level), list_tracks(Subject::camera),
                                list_tracks(Subject::player), list_tracks(Subject::effects),
                                list_tracks(Subject{0})};
  const int place =
      static_cast<int>(std::min(subject, Subject{0})) - static_cast<int>(Subject::level);
  return lists.at(place);
}

std::optional<TrackRef> find_track(Subject subject, std::string_view name) {
  const std::span<const TrackInfo> tracks = tracks_of(subject);
  const auto found = std::ranges::find(tracks, name, &TrackInfo::name);
  if (found == tracks.end()) return std::nullopt;
  return TrackRef{subject, static_cast<std::size_t>(found - tracks.begin())};
}

bool applies_to(TrackRef track, const Draft& draft) {
  if (!is_object(track.subject)) return true;
  const Object& object = draft.object(track.subject);
  const std::string_view name = info_of(track).name;
  if (name == "font_size" || name == "fill" || name == "appearing") return object.text.has_value();
  if (name == "uv") return !object.texture.empty();
  return name != "color" || object.prefab.empty();
}

AnyTrack read_track(const Draft& draft, TrackRef track) {
  const Object* object = is_object(track.subject) ? &draft.object(track.subject) : nullptr;
  return read_from(*draft.stage, object, track);
}

AnyTrack read_track(Edit& edit, TrackRef track) {
  if (!is_object(track.subject)) return read_from(edit.stage(), nullptr, track);
  return read_from(*edit.base().stage, &edit.object(track.subject), track);
}

void write_track(Edit& edit, TrackRef track, const AnyTrack& keys) {
  const auto replace = [&](auto& typed) {
    typed.clear();
    for (const AnyKey& key : keys) append_key(typed, key);
  };
  std::size_t count = 0;
  if (is_object(track.subject)) {
    visit_record(edit.object(track.subject), only_track(track.index, count, replace));
  } else {
    visit_stage(track.subject, edit.stage(), only_track(track.index, count, replace));
  }
}

std::optional<AnyKey> find_key(const Draft& draft, KeyRef key) {
  if (!draft.has(key.track.subject)) return std::nullopt;
  AnyTrack keys = read_track(draft, key.track);
  const auto found = std::ranges::find(keys, key.time, &AnyKey::time);
  return found != keys.end() ? std::optional{std::move(*found)} : std::nullopt;
}

}  // namespace tutti::studio
