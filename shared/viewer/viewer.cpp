#include "shared/viewer/viewer.hpp"

#include <nlohmann/json.hpp>

#include "shared/packed/packed.hpp"
#include "shared/replay/report_json.hpp"
#include "shared/replay/verify.hpp"
#include "shared/sim/motion.hpp"
#include "shared/timeline/visible_text.hpp"

namespace tutti {
namespace {

using PictureJson = nlohmann::json;

PictureJson pair_json(Vec2 pair) { return {pair.x, pair.y}; }

// The page fills a mesh as one outline, in which triangles of opposite winding would cancel.
PictureJson corners_json(const Mesh& mesh) {
  PictureJson corners = PictureJson::array();
  for (const auto& triangle : mesh.triangles) {
    std::array points{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]],
                      mesh.vertices[triangle[2]]};
    if (cross(points[1] - points[0], points[2] - points[0]) < 0) std::swap(points[1], points[2]);
    for (const Vec2 point : points) corners.insert(corners.end(), {point.x, point.y});
  }
  return corners;
}

PictureJson text_json(const Text& authored, const SceneText& text) {
  constexpr std::array kAcross{"center", "left", "right"};
  constexpr std::array kDown{"middle", "top", "bottom"};
  return {{"text", visible_text(authored, text.fill, text.appearing)},
          {"size", pair_json(text.size)},
          {"smallest", text.min_font_size},
          {"largest", text.max_font_size},
          {"across", kAcross.at(static_cast<std::size_t>(authored.horizontal))},
          {"down", kDown.at(static_cast<std::size_t>(authored.vertical))},
          {"wraps", authored.wrap}};
}

PictureJson avatars_json(const Reel& reel, const View& view) {
  constexpr std::array kStatuses{"alive", "down", "out"};
  PictureJson avatars = PictureJson::array();
  for (const Avatar& avatar : reel.match().avatars) {
    const Slot slot{static_cast<std::uint16_t>(avatars.size())};
    const Input input = slot.index < reel.inputs().size() ? reel.inputs()[slot.index] : Input{};
    avatars.push_back(
        {{"position", pair_json(avatar.position)},
         {"status", kStatuses.at(static_cast<std::size_t>(avatar.status))},
         {"lives", avatar.lives},
         {"hits", avatar.hits},
         {"was_hit", avatar.hit_protection > 0},
         {"is_dashing", avatar.dash_protection > 0},
         {"direction", pair_json(input.direction())},
         {"cursor", input.is_cursor() ? pair_json(input.cursor(view)) : PictureJson{}},
         {"holds_dash", input.dash()},
         {"is_filled", reel.is_filled(slot)}});
  }
  return avatars;
}

PictureJson stage_json(const Reel& reel, const Scene& scene) {
  const View& view = scene.camera.view;
  const Arena arena = make_arena(view, scene.player);
  return {{"tick", reel.match().tick.index},
          {"background", {scene.background.r, scene.background.g, scene.background.b}},
          {"center", pair_json(view.center)},
          {"heading", pair_json(view.heading)},
          {"size", pair_json(view.size)},
          {"body_size", arena.body_size},
          {"hitbox_radius", arena.hitbox_radius},
          {"avatars", avatars_json(reel, view)},
          {"texts", PictureJson::array()},
          {"meshes", PictureJson::array()}};
}

}  // namespace

Viewer::Viewer(ByteView file, ByteView packed_level, std::span<const PublicKey> trusted) {
  const Result<ReplayParts> parts = split_replay(file);
  if (parts && !parts->packed_level.empty()) packed_level = parts->packed_level;

  std::shared_ptr<const BakedLevel> baked;
  const auto find_level = [&](const LevelId& id) -> Result<std::shared_ptr<const BakedLevel>> {
    if (packed_level.empty()) return Error{"the file does not hold its level"};
    const Result<LoadedLevel> level = unpack_bundled_level(packed_level, id, kMaxViewedLevelBytes);
    if (!level) return level.error();
    return baked = std::make_shared<const BakedLevel>(level->level);
  };
  Verification found =
      verify_replay(file, find_level, trusted, {.hits = true, .max_bundled_level_bytes = 0});
  CopyFinder copies;
  found.flag_copies(copies, "this match");
  report_ = inspection_json(found, "");
  if (!baked) return;

  replay_ = *read_replay(file);
  reel_.emplace(replay_, baked);
  order_.emplace(baked->instances());
}

float Viewer::number_of(const Mesh& mesh) {
  const auto [entry, is_new] = mesh_numbers_.try_emplace(&mesh, mesh_numbers_.size());
  if (is_new) new_meshes_.push_back(&mesh);
  return static_cast<float>(entry->second);
}

ViewerPicture Viewer::picture(Tick tick, Slot followed) {
  reel_->wind_to(tick);
  const Match& match = reel_->match();
  const BakedLevel& baked = reel_->timeline().baked();
  const Vec2 viewer =
      followed.index < match.avatars.size() ? match.avatars[followed.index].position : Vec2{};
  const Scene& scene = reel_->timeline().sample(match.playhead, viewer);

  PictureJson json = stage_json(*reel_, scene);
  std::vector<Stroke> strokes;
  for (const DrawOrder::Entry& entry : order_->sort(scene.objects)) {
    const SceneObject& object = scene.objects[entry.object];
    const SceneLook& look = scene.look_of(object);
    const Gradient& gradient = look.gradient;
    if (object.text != kNoText) {
      const SceneText& text = scene.texts[object.text];
      json["texts"].push_back(text_json(*baked.instances()[text.instance].object->text, text));
      strokes.push_back({.figure = -static_cast<float>(json["texts"].size()),
                         .box = text.frame,
                         .colors = look.colors});
    } else if (const Mesh* mesh = baked.shape(object.instance)) {
      strokes.push_back({number_of(*mesh), object.box, static_cast<float>(gradient.kind),
                         gradient.angle, gradient.length, look.colors});
    }
  }
  json["seen"] = strokes.size();
  for (const SceneObject& object : scene.objects) {
    const Mesh* collider = object.hurts ? baked.collider(object.instance) : nullptr;
    if (collider != nullptr) strokes.push_back({number_of(*collider), object.box});
  }
  for (const Mesh* mesh : std::exchange(new_meshes_, {}))
    json["meshes"].push_back(corners_json(*mesh));
  return {std::move(strokes), json.dump(-1, ' ', false, PictureJson::error_handler_t::replace)};
}

}  // namespace tutti
