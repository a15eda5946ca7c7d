#include "client/studio/panels/gizmo.hpp"

#include "shared/core/overloaded.hpp"
#include "shared/math/trig.hpp"
#include "shared/timeline/exact.hpp"

namespace tutti::studio {
namespace {

constexpr std::size_t kMostMarked = 500;

// Zero where the frame has no area.
Vec2 undone_by(const Affine& frame, Vec2 direction) {
  const Vec2 local = Vec2{cross(direction, frame.y_axis), cross(frame.x_axis, direction)} /
                     cross(frame.x_axis, frame.y_axis);
  return is_finite(local) ? local : Vec2{};
}

float rounded_to(float number, float steps_per_unit) {
  return std::round(number * steps_per_unit) / steps_per_unit;
}

// Where an instance is, in pixels. Both have its pivot as origin.
struct Frames {
  Affine own;
  Affine above;  // Its position counts in this.
};

Pose pose_of(InstanceIndex index, const Moment& moment, const Camera& camera, Pose& parent) {
  const Instance& instance = moment.instances[index];
  Pose unused;
  parent = instance.parent == kNoInstance ? root_pose(instance.root, camera, {})
                                          : pose_of(instance.parent, moment, camera, unused);
  return pose_under(parent, instance, moment);
}

Frames frames_of(const Workbench& bench, const Scene& scene, const Viewport& view,
                 InstanceIndex index) {
  const BakedLevel& baked = *bench.preview.baked();
  const Moment moment{baked.instances(), baked.level().hierarchy, bench.editor.seed(), scene.time};
  Pose parent;
  const Pose pose = pose_of(index, moment, scene.camera, parent);
  Affine above = moment.hierarchy == Hierarchy::rigid ? parent.frame : pose.above;
  above.origin = pose.frame.origin;
  return {view.world_to_pixels() * pose.frame, view.world_to_pixels() * above};
}

void draw_random_area(const VectorValue& value, const auto& to_pixels) {
  const Color color = faded(kCaution, 0.6F);
  std::vector<ImVec2> path;
  const auto add = [&](Vec2 point) { path.push_back(im(to_pixels(point))); };
  std::visit(
      Overloaded{[&](const RandomRect& box) {
                   for (int i = 0; i <= 4; ++i)
                     add(box.first +
                         (kBoxCorners.at(i % 4) + Vec2{0.5F, 0.5F}) * (box.second - box.first));
                 },
                 [&](const RandomDisc& disc) {
                   for (int i = 0; i <= 48; ++i)
                     add(disc.center + heading(static_cast<float>(i) * kPi / 24) * disc.radius);
                 },
                 [&](const RandomLine& line) {
                   add(line.from);
                   add(line.to);
                 },
                 [](const auto& /*points*/) {}},
      value);
  draw_path(path, color);
}

void draw_motion_path(const Instance& instance, Seed seed, LevelTime now, const Affine& above) {
  constexpr int kSteps = 96;
  const Track<VectorValue>& track = instance.object->position;
  if (track.empty()) return;
  const Dice dice = dice_of(instance, seed);
  const auto position_at = [&](LevelTime time) {
    return value_at(track, TrackId::position, dice, time, Vec2{});
  };
  const auto to_pixels = [&, here = position_at(now - instance.start)](Vec2 position) {
    return above.point(position - here);
  };
  std::vector<ImVec2> path;
  for (int step = 0; step <= kSteps && track.size() > 1; ++step) {
    const LevelTime time =
        track.front().time +
        LevelTime{(track.back().time - track.front().time).units * step / kSteps};
    path.push_back(im(to_pixels(position_at(time))));
    if (step % 4 == 0) draw_disc(vec(path.back()), 1.8F, faded(kInk, 0.7F));
  }
  draw_path(path, faded(kInk, 0.3F));
  for (const Key<VectorValue>& key : std::span{track}.first(std::min(track.size(), kMostMarked))) {
    if (!key.relative) draw_random_area(key.value, to_pixels);
    if (track.size() > 1) draw_diamond(to_pixels(position_at(key.time)), em(0.28F), kCaution);
  }
}

}  // namespace

void Gizmo::grab(Workbench& bench, const Scene& scene, const Viewport& view, Grip grip) {
  Editor& editor = bench.editor;
  grip_ = grip;
  grabbed_at_ = dragged_to_ = pointer();
  turned_ = 0;
  editor.document.end_step();
  held_.clear();
  const Subjects topmost = editor.outline().topmost(editor.selection.subjects);
  for (const SceneObject* shown : picker_.selected_in(bench, scene)) {
    const Subject subject = bench.preview.subject_of(shown->instance);
    const bool has_grip = grip != Grip::body && subject == editor.selection.focus;
    if (!topmost.contains(subject) && !has_grip) continue;
    // What is only a parent is sized through its children.
    const char* sizing = shown->drawn ? "size" : "scale";
    const TrackRef track = *find_track(subject, grip == Grip::body   ? "position"
                                                : grip == Grip::knob ? "rotation"
                                                                     : sizing);
    const Frames frames = frames_of(bench, scene, view, shown->instance);
    held_.push_back(
        {track, editor.value_now(track), grip == Grip::corner ? frames.own : frames.above});
    if (has_grip) std::swap(held_.front(), held_.back());
  }
  // All grow by the same factors as the one whose corner it is.
  for (Held& held : held_) {
    if (grip == Grip::corner) held.to_pixels = held_.front().to_pixels;
  }
}

KeyValue Gizmo::dragged_value(const Held& held) const {
  const bool is_coarse = ImGui::GetIO().KeyCtrl;
  const Affine& frame = held.to_pixels;
  if (grip_ == Grip::knob) {
    const auto* angle = std::get_if<float>(&std::get<NumberValue>(held.value));
    if (angle == nullptr) return held.value;
    const float turned = cross(frame.x_axis, frame.y_axis) < 0 ? -turned_ : turned_;
    return NumberValue{rounded_to(*angle + turned, (is_coarse ? 12.0F : 180.0F) / kPi)};
  }
  const auto tidied = [&](Vec2 v) {
    return Vec2{rounded_to(v.x, is_coarse ? 2 : 20), rounded_to(v.y, is_coarse ? 2 : 20)};
  };
  const auto& value = std::get<VectorValue>(held.value);
  const auto* plain = std::get_if<Vec2>(&value);
  if (grip_ == Grip::body) {
    const Vec2 shift = undone_by(frame, dragged_to_ - grabbed_at_);
    return plain != nullptr ? VectorValue{tidied(*plain + shift)} : shifted(value, tidied(shift));
  }
  if (plain == nullptr) return held.value;
  const Vec2 from = undone_by(frame, grabbed_at_ - frame.origin);
  const Vec2 to = undone_by(frame, dragged_to_ - frame.origin);
  const auto factor = [](float before, float after) {
    return std::abs(before) < 1e-4F ? 1 : std::abs(after / before);
  };
  return VectorValue{tidied(*plain * Vec2{factor(from.x, to.x), factor(from.y, to.y)})};
}

void Gizmo::drag(Workbench& bench) {
  Editor& editor = bench.editor;
  std::erase_if(held_, [&](const Held& held) { return !editor.draft().has(held.track.subject); });
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) held_.clear();
  if (held_.empty() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.2F)) ||
      pointer() == dragged_to_)
    return;
  const Vec2 before = std::exchange(dragged_to_, pointer()) - held_[0].to_pixels.origin;
  const Vec2 after = dragged_to_ - held_[0].to_pixels.origin;
  turned_ += std::atan2(cross(before, after), dot(before, after));

  editor.document.retract_step();
  editor.change(
      grip_ == Grip::body   ? "move"
      : grip_ == Grip::knob ? "turn"
                            : "resize",
      [&](Edit& edit) {
        for (const Held& held : held_) {
          const bool moves_path = grip_ == Grip::body && ImGui::GetIO().KeyShift &&
                                  !read_track(edit, held.track).empty();
          if (!moves_path) {
            editor.set_value(edit, held.track, dragged_value(held));
            continue;
          }
          const KeyValue shift = dragged_value({held.track, VectorValue{}, held.to_pixels});
          Track<VectorValue>& keys = edit.object(held.track.subject).position;
          for (Key<VectorValue>& key : keys) {
            if (!key.relative || &key == keys.data())
              key.value = shifted(key.value, std::get<Vec2>(std::get<VectorValue>(shift)));
          }
        }
      });
}

void Gizmo::run(Workbench& bench, const Scene& scene, const Viewport& view) {
  std::optional<Grip> pointed;
  const auto handle = [&](Vec2 place, Grip grip) {
    const bool is_pointed = ImGui::IsItemHovered() && length(pointer() - place) < em(0.4F);
    if (is_pointed) pointed = grip;
    const float radius = em(is_pointed ? 0.33F : 0.22F);
    draw_disc(place, radius + 1, kNight);
    draw_disc(place, radius, grip == Grip::knob ? kAccent : kInk);
  };
  const std::vector<const SceneObject*> selected = picker_.selected_in(bench, scene);
  mark_contents(bench, scene, view);
  for (const SceneObject* object :
       std::span{selected}.first(std::min(selected.size(), kMostMarked))) {
    const Affine box = view.world_to_pixels() * object->box;
    outline_in_picture(box, kAccent, 1.5F);
    if (bench.preview.subject_of(object->instance) != bench.editor.selection.focus) continue;
    draw_motion_path(bench.preview.baked()->instances()[object->instance], bench.editor.seed(),
                     scene.time, frames_of(bench, scene, view, object->instance).above);
    const Vec2 top = box.point({0, 0.5F});
    const Vec2 knob = top + box.y_axis * (em(1.2F) / max_of(length(box.y_axis), 1e-3F));
    draw_line(top, knob, kAccent);
    handle(knob, Grip::knob);
    // On a speck they would leave nothing to take it by.
    if (length(box.x_axis) + length(box.y_axis) < em(1.5F)) continue;
    for (const Vec2 corner : kBoxCorners) handle(box.point(corner), Grip::corner);
  }
  if (is_area_clicked() && (pointed || picker_.press(bench, scene, view)))
    grab(bench, scene, view, pointed.value_or(Grip::body));
  picker_.run(bench, scene, view);
}

}  // namespace tutti::studio
