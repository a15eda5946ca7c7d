#include "shared/level_io/import/bullet_hero/objects.hpp"

#include <algorithm>
#include <unordered_map>

#include "shared/level/limits.hpp"

namespace tutti::bullet_hero {
namespace {

Paint paint(Tagged key, Reader& in) {
  const auto color = [&](const char* name) { return in.color_value(key.payload[name]); };
  switch (key.tag) {
    case 1: return {PaintLayout::horizontal, {color("clrl"), color("clrr")}};
    case 2: return {PaintLayout::vertical, {color("clrb"), color("clrt")}};
    case 3:
      return {PaintLayout::corners,
              {color("clrbl"), color("clrbr"), color("clrtl"), color("clrtr")}};
    default: return {.colors = {color("clr")}};
  }
}

FontSize font_size(Tagged key, Reader& in) {
  const auto size = [&](const char* name) { return in.number_value(key.payload[name], 1); };
  return key.tag == 1 ? FontSize{size("max"), size("min"), true} : FontSize{size("v")};
}

Fill fill(Tagged key, Reader& in) {
  using enum FillDirection;
  return {in.within(in.number(key.payload["v"], 1), 0, 1),
          in.choice(key.payload["dir"], {forward, backward, from_center, to_center})};
}

Appearing appearing(Tagged key, Reader& in) {
  using enum AppearingMode;
  return {in.within(in.number(key.payload["v"]), 0, 1),
          in.choice(key.payload["m"], {random, forward, backward})};
}

Uv uv(Tagged key, Reader& in) {
  return {in.point(key.payload["til"], {1, 1}), in.point(key.payload["off"])};
}

// Fills in one object's tracks and look. `shift` keeps its keys in place when its start has moved.
struct LookImport {
  const Draft& draft;
  LevelTime shift;
  Object& object;
  Resources& resources;
  Reader& in;

  template <class Value>
  Track<Value> track(const char* name, Value (*value_of)(Tagged, Reader&)) {
    return in.track(draft.keys(name, in), [&](Tagged key) { return value_of(key, in); }, shift);
  }

  void add_transform() {
    constexpr Vec2 kMiddle{0.5F, 0.5F};
    const auto vectors = [&](const char* name, Vec2 fallback) {
      return in.vector_track(draft.keys(name, in), fallback, shift);
    };
    object.position = vectors("pos", {});
    object.rotation = in.number_track(draft.keys("rot", in), 0, shift);
    object.scale = vectors("sca", {1, 1});
    object.size = vectors("sz", {});
    if (object.size.empty()) object.size = {{.value = Vec2{}}};  // Our default is (1, 1).
    object.anchor_min = vectors("minanc", kMiddle);
    object.anchor_max = vectors("maxanc", kMiddle);
    object.pivot = vectors("pv", kMiddle);
  }

  void add_shape() {
    constexpr int kOpaqueShader = 1;
    if (const JsonValue drawn = draft.field("shid")) object.shape = resources.shape(drawn);
    object.collider = resources.shape(draft.field("cid"));
    object.color = track("clr", paint);
    object.uv = track("uv", uv);
    resources.add_texture(object, draft.field("txid"));
    if (in.whole(draft.field("sh")) == kOpaqueShader) {
      in.lose("shapes forced to be opaque, which now follow their alpha");
    }
  }

  void add_text() {
    using enum HorizontalAlign;
    using enum VerticalAlign;
    const std::string mask = in.text(draft.field("amsk"));
    object.text = Text{.content = in.text(draft.field("text")),
                       .font = resources.font(draft.field("fnid")),
                       .mask = mask.empty() ? Text{}.mask : mask,
                       .horizontal = in.choice(draft.field("ha"), {left, center, right}, 1),
                       .vertical = in.choice(draft.field("va"), {top, middle, bottom}, 1),
                       .wrap = in.flag(draft.field("wrap"), true)};
    object.color = track("clr", paint);
    object.font_size = track("fsize", font_size);
    object.fill = track("fill", fill);
    object.appearing = track("appr", appearing);
  }

  void run() {
    add_transform();
    if (draft.kind == Kind::shape) return add_shape();
    if (draft.kind == Kind::text) return add_text();
    if (draft.kind == Kind::effect) in.lose("particle emitters left out");
    object.shape = NoShape{};
  }
};

class Family {
 public:
  explicit Family(const std::vector<Draft>& drafts) {
    for (const Draft& draft : drafts) by_id_[draft.id] = &draft;
  }

  [[nodiscard]] const Draft* parent_of(const Draft& draft) const {
    const auto found = by_id_.find(draft.parent);
    return found == by_id_.end() ? nullptr : found->second;
  }

  // Goes from parent to parent while `goes_on`. Validation refuses a cycle later.
  [[nodiscard]] const Draft& climb(const Draft& from, bool (*goes_on)(const Draft&)) const {
    const Draft* at = &from;
    for (int depth = 0; depth < kMaxParentDepth && goes_on(*at); ++depth) {
      const Draft* const parent = parent_of(*at);
      if (parent == nullptr) break;
      at = parent;
    }
    return *at;
  }

 private:
  std::unordered_map<std::int64_t, const Draft*> by_id_;
};

std::string parent_name(const Draft& draft, const Family& family, Reader& in) {
  if (draft.parent == kCameraId) return std::string{kCameraParent};
  if (draft.parent == kPlayerId) return std::string{kPlayerParent};
  if (family.parent_of(draft) != nullptr) return std::to_string(draft.parent);
  if (draft.parent != 0) in.lose("links to a parent that does not exist");
  return {};
}

// Our model cuts a child's span to its parent's by itself, so only anchored edges are moved here.
Object object_of(const Draft& draft, const Family& family, Resources& resources, Reader& in) {
  const Span& first =
      family.climb(draft, [](const Draft& d) { return d.span.anchored_start; }).span;
  const Span& last = family.climb(draft, [](const Draft& d) { return d.span.anchored_end; }).span;
  const LevelTime start = time_of_frame(first.start);
  Object object{.id = std::to_string(draft.id),
                .parent = parent_name(draft, family, in),
                .start = start,
                .duration = std::max(time_of_frame(last.start + last.duration) - start, {}),
                .layer = in.whole(draft.field("l")),
                .active = in.flag(draft.field("a"), true)};
  const LevelTime shift = time_of_frame(draft.span.start - draft.skipped_frames) - start;
  LookImport{draft, shift, object, resources, in}.run();
  if (!std::holds_alternative<NoShape>(object.collider) &&
      family.climb(draft, [](const Draft&) { return true; }).parent == kPlayerId) {
    in.lose("colliders that follow the player, which never hurt here");
  }
  return object;
}

}  // namespace

std::vector<Object> objects_of(const std::vector<Draft>& drafts, Resources& resources, Reader& in) {
  const Family family{drafts};
  std::vector<Object> objects;
  objects.reserve(drafts.size());
  for (const Draft& draft : drafts) objects.push_back(object_of(draft, family, resources, in));
  return objects;
}

}  // namespace tutti::bullet_hero
