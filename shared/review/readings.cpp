#include "shared/review/readings.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/timeline/exact.hpp"
#include "shared/timeline/timeline.hpp"

namespace tutti {
namespace {

// clang-format off
constexpr std::array kReadingTrackNames{
    "playhead", "theme", "background", "camera", "player", "post",
    "span", "position", "rotation", "scale", "size", "anchor_min", "anchor_max", "pivot",
    "color", "uv", "text", "box", "drawn, hurts and layer",
    "position", "status, lives, hits and dashes", "timers", "directions"};
// clang-format on

class Meter {
 public:
  template <class... Values>
  void read(ReadingTrack track, std::uint32_t subject, const Values&... values) {
    latest_ = {track, subject};
    (add(values), ...);
  }

  [[nodiscard]] std::vector<Reading> finish() {
    std::ranges::stable_sort(readings_, {},
                             [](const Reading& one) { return std::pair{one.track, one.subject}; });
    return std::move(readings_);
  }

 private:
  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  void add(Number number) {
    latest_.value = static_cast<float>(number);
    readings_.push_back(latest_);
  }
  void add(Vec2 v) { add(std::array{v.x, v.y}); }
  void add(Color color) { add(std::array{color.r, color.g, color.b, color.a}); }
  void add(const Affine& box) { add(std::array{box.x_axis, box.y_axis, box.origin}); }
  void add(const PostSetting& setting) {
    std::visit([this](const auto& value) { this->add(value); }, setting);
  }
  void add(const std::ranges::range auto& values) {
    for (const auto& value : values) add(value);
  }

  Reading latest_;
  std::vector<Reading> readings_;
};

void read_stage(Meter& meter, const Scene& scene) {
  const Camera& camera = scene.camera;
  const PlayerRules& player = scene.player;
  meter.read(ReadingTrack::playhead, 0, scene.time.units / kUnitsPerFrame,
             scene.time.units % kUnitsPerFrame);
  meter.read(ReadingTrack::theme, 0, scene.theme);
  meter.read(ReadingTrack::background, 0, scene.background);
  meter.read(ReadingTrack::camera, 0, camera.position, camera.rotation, camera.zoom, camera.pivot,
             camera.shake, camera.view.size);
  meter.read(ReadingTrack::player, 0, player.size, player.speed, player.visible, player.control,
             player.collision);
  for (const ScenePostEffect& post : scene.post)
    meter.read(ReadingTrack::post, 0, post.effect, post.parameters);
}

// A scene holds only the composed box, which would not tell a wrong angle from a wrong size.
void read_own_tracks(Meter& meter, InstanceIndex index, const Instance& instance, Seed seed,
                     LevelTime time) {
  const Object& object = *instance.object;
  const Dice dice = dice_of(instance, seed);
  const auto read = [&](ReadingTrack name, const auto& track, TrackId id, auto unused_fallback) {
    if (!track.empty())
      meter.read(name, index, value_at(track, id, dice, time - instance.start, unused_fallback));
  };
  read(ReadingTrack::position, object.position, TrackId::position, Vec2{});
  read(ReadingTrack::rotation, object.rotation, TrackId::rotation, 0.0F);
  read(ReadingTrack::scale, object.scale, TrackId::scale, Vec2{});
  read(ReadingTrack::size, object.size, TrackId::size, Vec2{});
  read(ReadingTrack::anchor_min, object.anchor_min, TrackId::anchor_min, Vec2{});
  read(ReadingTrack::anchor_max, object.anchor_max, TrackId::anchor_max, Vec2{});
  read(ReadingTrack::pivot, object.pivot, TrackId::pivot, Vec2{});
}

void read_objects(Meter& meter, const Scene& scene, const Timeline& timeline) {
  const std::span<const Instance> instances = timeline.baked().instances();
  for (const SceneObject& object : scene.objects) {
    const InstanceIndex index = object.instance;
    if (instances[index].root == Root::player) continue;
    const auto& [colors, gradient, uv] = scene.look_of(object);
    meter.read(ReadingTrack::alive, index, true);
    read_own_tracks(meter, index, instances[index], timeline.seed(), scene.time);
    meter.read(ReadingTrack::color, index, colors, gradient.kind, gradient.angle, gradient.length);
    meter.read(ReadingTrack::uv, index, uv.tiling, uv.offset);
    meter.read(ReadingTrack::box, index, object.box);
    meter.read(ReadingTrack::flags, index, object.drawn, object.hurts, instances[index].layer);
  }
  for (const SceneText& text : scene.texts) {
    if (instances[text.instance].root == Root::player) continue;
    meter.read(ReadingTrack::text, text.instance, text.min_font_size, text.max_font_size,
               text.fill.share, text.fill.direction, text.appearing.share, text.appearing.mode);
  }
}

void read_avatars(Meter& meter, const Match& match) {
  for (std::uint32_t slot = 0; slot < match.avatars.size(); ++slot) {
    const Avatar& own = match.avatars[slot];
    meter.read(ReadingTrack::avatar_position, slot, own.position);
    meter.read(ReadingTrack::avatar_counts, slot, own.status, own.lives, own.hits, own.dashes);
    meter.read(ReadingTrack::avatar_timers, slot, own.appearing, own.dashing, own.dash_protection,
               own.dash_cooldown, own.pushed, own.hit_protection);
    meter.read(ReadingTrack::avatar_directions, slot, own.dash_direction, own.push_direction);
  }
}

bool is_same_reading(const Reading& a, const Reading& b) {
  const bool are_equal = a.value == b.value || (std::isnan(a.value) && std::isnan(b.value));
  return a.track == b.track && a.subject == b.subject && are_equal;
}

std::vector<float> values_like(const Reading& wanted, std::span<const Reading> readings) {
  std::vector<float> values;
  for (const Reading& reading : readings) {
    if (reading.track == wanted.track && reading.subject == wanted.subject)
      values.push_back(reading.value);
  }
  return values;
}

std::string subject_of(const Reading& reading, std::span<const Instance> instances) {
  if (reading.track < ReadingTrack::alive) return "the level";
  if (reading.track >= ReadingTrack::avatar_position)
    return fmt::format("avatar {}", reading.subject);
  if (reading.subject >= instances.size())
    return fmt::format("object #{}, which the level lacks", reading.subject);
  return fmt::format("object '{}'", printable(instance_id(instances, reading.subject)));
}

}  // namespace

std::vector<Reading> take_readings(const Match& match, Timeline& timeline) {
  Meter meter;
  const Scene& scene = timeline.sample(match.playhead);
  read_stage(meter, scene);
  read_objects(meter, scene, timeline);
  read_avatars(meter, match);
  return meter.finish();
}

std::optional<Difference> first_difference(std::span<const Reading> theirs,
                                           std::span<const Reading> ours,
                                           std::span<const Instance> instances) {
  const auto [their, our] = std::ranges::mismatch(theirs, ours, is_same_reading);
  if (their == theirs.end() && our == ours.end()) return std::nullopt;
  // Where one side has a reading that the other lacks, that one comes first.
  const bool is_theirs_first =
      our == ours.end() || (their != theirs.end() && std::pair{their->track, their->subject} <
                                                         std::pair{our->track, our->subject});
  const Reading& first = is_theirs_first ? *their : *our;
  return Difference{subject_of(first, instances),
                    kReadingTrackNames.at(static_cast<std::size_t>(first.track)),
                    values_like(first, theirs), values_like(first, ours)};
}

}  // namespace tutti
